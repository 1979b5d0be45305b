/* The call graph, and the profile in the format of Valgrind's callgrind. */
#include "runtime-sim/sim/profile.h"

#include "lib/isa/print.h"
#include "runtime-sim/sim/dma.h"
#include "runtime-sim/sim/timeline.h"

#include <assert.h>
#include <inttypes.h>
#include <search.h>
#include <string.h>

/* The calls from one call site to one target, and all that they cost. */
typedef struct {
  uint32_t from, to;
  uint64_t calls;
  profiled_time cost;
} arc;

typedef struct {
  arc *arc;
  uint32_t return_address, stack_pointer;
  profiled_time start;
  uint64_t start_clock;
} open_call;

static void *arcs;
static Q7_LIST(open_call) calls; /* as many as were ever open at once */
static size_t depth;

static int compare_arcs(const void *left, const void *right) {
  const arc *a = left, *b = right;
  return Q7_ORDER(a->from, b->from) ?: Q7_ORDER(a->to, b->to);
}

static void begin_call(const machine *m, const site *from, uint32_t to) {
  arc key = {.from = from->pc, .to = to};
  arc **entry = (arc **)tsearch(&key, &arcs, compare_arcs);
  if (!entry)
    q7_report_fatal_error("out of memory");
  if (*entry == &key)
    *entry = memcpy(Q7_NEW(arc, 1), &key, sizeof key);
  (*entry)->calls++;
  if (depth == calls.count)
    (void)Q7_APPEND(calls);
  calls.items[depth++] = (open_call){*entry, from->pc + from->length, m->registers.ar[1],
                                     get_profiled_time(m), m->clock.cycles};
}

static void end_call(const machine *m) {
  assert(depth > 0);
  const open_call *call = &calls.items[--depth];
  profiled_time now = get_profiled_time(m);
  call->arc->cost.cycles += now.cycles - call->start.cycles;
  call->arc->cost.bundles += now.bundles - call->start.bundles;
  call->arc->cost.system_ram_stalls += now.system_ram_stalls - call->start.system_ram_stalls;
  call->arc->cost.icache_stalls += now.icache_stalls - call->start.icache_stalls;
  call->arc->cost.dma_wait_cycles += now.dma_wait_cycles - call->start.dma_wait_cycles;
  if (m->options.timeline)
    add_call_event(m, call->arc->to, call->start_clock);
}

void end_open_calls(const machine *m) {
  while (depth)
    end_call(m);
}

/* The stack pointer tells, as longjmp and calls without a frame leave by other ways than a return.
 */
static bool has_returned(const open_call *call, uint32_t stack_pointer, const site *last,
                         uint32_t next_pc) {
  if (stack_pointer != call->stack_pointer)
    return stack_pointer > call->stack_pointer;
  return next_pc == call->return_address || last->pc == call->arc->from ||
         q7_is_windowed_return(last->bundle.ops[0].opcode);
}

void update_call_graph(const machine *m, const site *last, uint32_t next_pc) {
  while (depth && has_returned(&calls.items[depth - 1], m->registers.ar[1], last, next_pc))
    end_call(m);
  if (q7_instructions[last->bundle.ops[0].opcode].is_call)
    begin_call(m, last, next_pc);
}

/* A name ends at a line break, so it cannot hold one. */
static void write_name(FILE *out, const char *key, const char *name) {
  fprintf(out, "%s=%.*s\n", key, (int)strcspn(name, "\n"), name);
}

static void write_file(const machine *m, FILE *out, const char *key, uint32_t pc) {
  write_name(out, key, q7_find_source_position(m->program, pc).path ?: "???");
}

static void write_function(const machine *m, FILE *out, const char *file_key, const char *key,
                           uint32_t pc) {
  q7_label *function = q7_find_function(m->program, pc);
  write_file(m, out, file_key, function ? function->address : pc);
  write_name(out, key, q7_get_source_name(function));
}

/* Names the function and file of the address, unless they are those of the previous one. */
static void write_position(const machine *m, FILE *out, uint32_t pc) {
  static const q7_label no_function, *function = &no_function;
  static const char *file;
  if (function != q7_find_function(m->program, pc)) {
    function = q7_find_function(m->program, pc);
    file = q7_find_source_position(m->program, function ? function->address : pc).file;
    write_function(m, out, "fl", "fn", pc);
  }
  const char *here = q7_find_source_position(m->program, pc).file;
  if (here && here != file) {
    file = here;
    write_file(m, out, "fi", pc);
  }
}

static void write_events(const machine *m, FILE *out, profiled_time cost) {
  fprintf(out, " %" PRIu64 " %" PRIu64, cost.cycles, cost.bundles);
  if (m->options.has_memory_model)
    fprintf(out, " %" PRIu64 " %" PRIu64, cost.system_ram_stalls, cost.icache_stalls);
  if (dma_totals.wait_cycles)
    fprintf(out, " %" PRIu64, cost.dma_wait_cycles);
  fputc('\n', out);
}

static void write_cost(const machine *m, FILE *out, uint32_t pc, profiled_time cost) {
  fprintf(out, "0x%x %d", pc, q7_find_source_position(m->program, pc).line);
  write_events(m, out, cost);
}

/* For a conditional branch: how often it was taken. The inspector derives trip counts from that. */
static void write_branch(const machine *m, FILE *out, const site *here) {
  const q7_instruction *instruction = &q7_instructions[here->bundle.ops[0].opcode];
  uint32_t target;
  if (instruction->is_branch && !instruction->is_barrier &&
      q7_find_code_address(&here->bundle.ops[0], here->pc, &target))
    fprintf(out, "jcnd=%" PRIu64 "/%" PRIu64 " 0x%x %d\n0x%x %d\n", here->taken_count, here->runs,
            target, q7_find_source_position(m->program, target).line, here->pc,
            q7_find_source_position(m->program, here->pc).line);
}

typedef struct {
  const machine *m;
  FILE *out;
} writer;

static void write_arc(const void *node, VISIT visit, void *closure) {
  const arc *call = *(arc *const *)node;
  const writer *w = closure;
  if (visit != postorder && visit != leaf)
    return;
  write_position(w->m, w->out, call->from);
  write_function(w->m, w->out, "cfi", "cfn", call->to);
  fprintf(w->out, "calls=%" PRIu64 " 0x%x %d\n", call->calls, call->to,
          q7_find_source_position(w->m->program, call->to).line);
  write_cost(w->m, w->out, call->from, call->cost);
}

void write_callgrind(const machine *m, FILE *out) {
  fprintf(out,
          "# callgrind format\nversion: 1\ncreator: q7-sim " Q7_VERSION "\n"
          "positions: instr line\nevent: Cycles : Cycles of the timing model\n"
          "events: Cycles Bundles%s%s\nsummary:",
          m->options.has_memory_model ? " SystemRamStalls ICacheStalls" : "",
          dma_totals.wait_cycles ? " DmaWait" : "");
  write_events(m, out, get_profiled_time(m));
  fputc('\n', out);
  for (const site *here = m->newest_site; here; here = here->older)
    if (here->runs) {
      write_position(m, out, here->pc);
      write_cost(m, out, here->pc,
                 (profiled_time){get_site_cycles(here), here->runs, here->stalls[STALL_SYSTEM_RAM],
                                 here->stalls[STALL_INSTRUCTION_CACHE], here->dma_wait_cycles});
      write_branch(m, out, here);
    }
  twalk_r(arcs, write_arc, &(writer){m, out});
}
