#include "runtime-sim/sim/profile.h"

#include "runtime-sim/sim/clock.h"
#include "runtime-sim/sim/dma.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum { SHOWN_ROWS = 20 };

/* The work of one function, one line or the whole run. */
typedef struct {
  q7_label *function;
  q7_position position;
  uint64_t cycles, bundles, ops, stalls[STALL_CAUSE_COUNT];
} counters;

/* The profiled time at the last switch, and the clock then. */
static struct {
  uint64_t cycles, bundles;
} switch_time, switch_clock;

profiled_time get_profiled_time(const machine *m) {
  bool is_running = !m->profile_pauses;
  return (profiled_time){switch_time.cycles + is_running * (m->clock.cycles - switch_clock.cycles),
                         switch_time.bundles +
                             is_running * (m->clock.bundles - switch_clock.bundles),
                         m->profiled_stalls[STALL_SYSTEM_RAM],
                         m->profiled_stalls[STALL_INSTRUCTION_CACHE], dma_totals.wait_cycles};
}

void pause_profile(machine *m, uint32_t reasons, bool is_paused) {
  advance_dma(m);
  profiled_time now = get_profiled_time(m);
  switch_time = (__typeof__(switch_time)){now.cycles, now.bundles};
  switch_clock = (__typeof__(switch_clock)){m->clock.cycles, m->clock.bundles};
  m->profile_pauses = is_paused ? m->profile_pauses | reasons : m->profile_pauses & ~reasons;
  pause_site_counters(m->profile_pauses);
}

static const char *get_stall_name(unsigned cause) {
  return cause == STALL_SYSTEM_RAM          ? "system_ram"
         : cause == STALL_INSTRUCTION_CACHE ? "icache"
                                            : q7_stall_names[cause];
}

static counters get_site_counters(const site *here) {
  counters own = {.cycles = get_site_cycles(here), .bundles = here->runs};
  for (unsigned slot = 0; here->runs && slot < q7_formats[here->bundle.format].slot_count; slot++)
    own.ops += q7_is_nop(here->bundle.ops[slot].opcode) ? 0 : here->runs;
  memcpy(own.stalls, here->stalls, sizeof own.stalls);
  return own;
}

static void add_counters(counters *sum, counters part) {
  sum->cycles += part.cycles;
  sum->bundles += part.bundles;
  sum->ops += part.ops;
  for (unsigned cause = 0; cause < STALL_CAUSE_COUNT; cause++)
    sum->stalls[cause] += part.stalls[cause];
}

static counters sum_all_counters(const machine *m) {
  counters total = {0};
  for (const site *here = m->newest_site; here; here = here->older)
    add_counters(&total, get_site_counters(here));
  return total;
}

void write_stats(const machine *m, FILE *out) {
  counters total = sum_all_counters(m);
  json_t *causes = json_object();
  unsigned cause_count = m->options.has_memory_model ? STALL_CAUSE_COUNT : Q7_STALL_COUNT;
  for (unsigned cause = 0; cause < cause_count; cause++)
    json_object_set_new(causes, get_stall_name(cause), json_integer(total.stalls[cause]));
  json_t *stats = json_pack("{sI sI sI sI so}", "cycles", (json_int_t)total.cycles, "bundles",
                            (json_int_t)total.bundles, "ops", (json_int_t)total.ops, "stalls",
                            (json_int_t)(total.cycles - total.bundles), "stall_causes", causes);
  if (dma_totals.transfer_count)
    json_object_set_new(stats, "dma",
                        json_pack("{sI sI sI sI}", "transfers",
                                  (json_int_t)dma_totals.transfer_count, "bytes",
                                  (json_int_t)dma_totals.byte_count, "busy_cycles",
                                  (json_int_t)dma_totals.busy_cycles, "wait_cycles",
                                  (json_int_t)dma_totals.wait_cycles));
  json_dumpf(stats, out, JSON_INDENT(2));
  fputc('\n', out);
  json_decref(stats);
}

static int compare_positions(const void *left, const void *right) {
  const counters *a = left, *b = right;
  return Q7_ORDER((uintptr_t)a->function, (uintptr_t)b->function)
             ?: Q7_ORDER(a->position.line, b->position.line)
             ?: strcmp(a->position.file ?: "", b->position.file ?: "");
}

static int compare_cycles(const void *a, const void *b) {
  return Q7_ORDER(((const counters *)b)->cycles, ((const counters *)a)->cycles)
             ?: compare_positions(a, b);
}

static void print_row(FILE *out, const counters *row, uint64_t all_cycles) {
  unsigned worst = 0;
  for (unsigned cause = 0; cause < STALL_CAUSE_COUNT; cause++)
    if (row->stalls[cause] > row->stalls[worst])
      worst = cause;
  fprintf(out, "%12" PRIu64 " %5.1f%% %12" PRIu64 " %12" PRIu64 "  %-10s  ", row->cycles,
          100.0 * row->cycles / all_cycles, row->bundles, row->cycles - row->bundles,
          row->stalls[worst] ? get_stall_name(worst) : "-");
  const char *name = q7_get_source_name(row->function);
  if (row->position.file)
    fprintf(out, "%s:%d (%s)\n", row->position.file, row->position.line, name);
  else
    fprintf(out, "%s\n", name);
}

static void print_table(const machine *m, FILE *out, bool by_line) {
  Q7_LIST(counters) parts = {0}, rows = {0};
  for (const site *here = m->newest_site; here; here = here->older) {
    counters row = get_site_counters(here);
    row.function = q7_find_function(m->program, here->pc);
    if (by_line)
      row.position = q7_find_source_position(m->program, here->pc);
    if (here->runs && (!by_line || row.position.file))
      Q7_APPEND(parts) = row;
  }
  if (!parts.count) {
    fputs(by_line ? "\nNo source lines: compile with -g to get them.\n" : "", out);
    return;
  }
  Q7_SORT(parts, compare_positions);
  Q7_FOR_EACH(part, parts) {
    if (rows.count && !compare_positions(&rows.items[rows.count - 1], part))
      add_counters(&rows.items[rows.count - 1], *part);
    else
      Q7_APPEND(rows) = *part;
  }
  Q7_SORT(rows, compare_cycles);

  fprintf(out, "\n%12s %6s %12s %12s  %-10s  %s\n", "cycles", "share", "bundles", "stalls",
          "mostly", by_line ? "line" : "function");
  for (size_t i = 0; i < rows.count && i < SHOWN_ROWS; i++)
    print_row(out, &rows.items[i], get_profiled_time(m).cycles);
  if (rows.count > SHOWN_ROWS)
    fprintf(out, "%12s and %zu more\n", "", rows.count - SHOWN_ROWS);
}

void print_summary(const machine *m, FILE *out) {
  counters total = sum_all_counters(m);
  fprintf(out,
          "Profile: %" PRIu64 " cycles of the timing model, %" PRIu64 " bundles, %" PRIu64
          " operations\n",
          total.cycles, total.bundles, total.ops);
  if (m->options.has_memory_model)
    fprintf(out,
            "Memory: %" PRIu64 " stall cycles for system RAM, %" PRIu64
            " for the instruction cache\n",
            total.stalls[STALL_SYSTEM_RAM], total.stalls[STALL_INSTRUCTION_CACHE]);
  if (dma_totals.transfer_count)
    fprintf(out,
            "DMA: %" PRIu64 " transfers, %" PRIu64 " bytes, busy for %" PRIu64
            " cycles, of which the core waited %" PRIu64 "\n",
            dma_totals.transfer_count, dma_totals.byte_count, dma_totals.busy_cycles,
            dma_totals.wait_cycles);
}

void print_profile(const machine *m, FILE *out) {
  print_summary(m, out);
  print_table(m, out, false);
  print_table(m, out, true);
}
