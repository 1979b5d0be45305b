/* The listing as a grid of bundles by slot, for a terminal. */
#include "lib/isa/diagnostics.h"
#include "runtime-sim/inspector/formatting.h"
#include "runtime-sim/inspector/views.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum { STALL_COLUMN = Q7_MAX_SLOTS, LINE_COLUMN, COLUMNS };

typedef struct {
  const char *cells[COLUMNS];
} grid_row;

static void print_position(FILE *out, const char *before, q7_position position) {
  if (position.file)
    fprintf(out, "%s%s:%d", before, get_source_file(position)->name, position.line);
}

static double get_cycle_percentage(const listing *all, uint64_t cycles) {
  return all->profile_cycles ? 100.0 * cycles / all->profile_cycles : 0;
}

static void print_usage(const listing *all, const usage *u, FILE *out) {
  fprintf(out, "  size       %u bundles, %u bytes, %u operations\n", u->bundles, u->bytes, u->ops);
  fputs("  slots      ", out);
  for (unsigned slot = 0; slot < Q7_MAX_SLOTS; slot++)
    fprintf(out, "%s%u: %.0f%%", slot ? ", " : "", slot,
            u->bundles ? 100.0 * u->slot_ops[slot] / u->bundles : 0);
  fputs("\n  registers  ", out);
  for (unsigned file = 0; file < Q7_FILE_COUNT; file++)
    if (u->used[file] || u->live[file])
      fprintf(out, "%s %u/%u, ", q7_files[file].name, u->live[file], q7_files[file].count);
  fputs("live at the peak\n", out);
  if (all->has_profile)
    fprintf(out, "  profile    %" PRIu64 " cycles, %.1f%% of the run\n", u->cycles,
            get_cycle_percentage(all, u->cycles));
  const char *waits = describe_waits(&u->waits);
  if (waits)
    fprintf(out, "  memory     %s\n", waits);
}

static double get_outside_percentage(const loop *nest) {
  return 100.0 * nest->outside_cycles / nest->usage.cycles;
}

static void print_nest(const listing *all, const function *f, const loop *nest, FILE *out) {
  if (nest->usage.cycles) {
    fprintf(out, "  nest       %" PRIu64 " cycles; its operations need at least %" PRIu64 "\n",
            nest->usage.cycles, nest->nest_bound);
    fprintf(out, "  outside    %.0f%% of them are outside its innermost loops\n",
            get_outside_percentage(nest));
    fprintf(out, "  diagnosis  %s\n", describe_nest_diagnosis(f, nest));
  }
  FOR_EACH_INNER_LOOP(inner, f, nest) {
    fprintf(out, "  inner      0x%x, %s", get_loop_address(f, inner), inner->version);
    if (all->has_profile)
      fprintf(out, ": %s", describe_trips(inner));
    fputc('\n', out);
  }
}

static void print_steady_state(const function *f, const loop *l, FILE *out) {
  fprintf(out, "  II         %.6g cycles per trip%s%s", l->cycles, l->caveat ? ", " : "",
          l->caveat ?: "");
  if (l->iterations > 1)
    fprintf(out, "; %.4g for each of its %u iterations", l->cycles / l->iterations, l->iterations);
  fprintf(out, "\n  ResMII     %.6g: %s\n", l->resource.cycles, l->resource.reason);
  if (l->recurrence.reason)
    fprintf(out, "  RecMII     %.6g: %s\n", l->recurrence.cycles, l->recurrence.reason);
  fprintf(out, "  diagnosis  %s\n", describe_diagnosis(f, l));
}

static void print_loop(const listing *all, const function *f, const loop *l, FILE *out) {
  fprintf(out, "\n%s at 0x%x in %s", l->is_hardware ? "Hardware loop" : "Loop",
          get_loop_address(f, l), f->name);
  print_position(out, ", ", l->position);
  fputs(is_nest(l) ? ", around other loops\n" : "\n", out);
  if (is_nest(l))
    print_nest(all, f, l, out);
  else
    print_steady_state(f, l, out);
  print_usage(all, &l->usage, out);
  if (l->trips)
    fprintf(out, "  measured   %.2f per trip, over %s\n", (double)l->usage.cycles / l->trips,
            describe_trips(l));
  else if (all->has_profile)
    fprintf(out, "  measured   %s\n", describe_trips(l));
  if (!is_nest(l))
    fprintf(out, "  version    %s\n", l->version);
}

static void quote_line(q7_position position, FILE *out) {
  const source_file *source = position.file ? get_source_file(position) : NULL;
  if (source && (size_t)position.line - 1 < source->lines.count) {
    const char *text = source->lines.items[position.line - 1];
    print_position(out, "  // ", position);
    fprintf(out, "  %s\n", text + strspn(text, " "));
  }
}

static int compare_positions(const void *left, const void *right) {
  const q7_position *a = left, *b = right;
  return strcmp(a->file, b->file) ?: Q7_ORDER(a->line, b->line);
}

/* Scheduling mixes the lines, so they go above the grid and not between its bundles. */
static void quote_source(const decoded_bundle *bundles, int count, FILE *out) {
  Q7_LIST(q7_position) positions = {0};
  for (int i = 0; i < count; i++)
    for (unsigned slot = 0; slot < bundles[i].slot_count; slot++)
      if (bundles[i].lines[slot])
        Q7_APPEND(positions) = get_slot_position(&bundles[i], slot);
  Q7_SORT(positions, compare_positions);
  Q7_FOR_EACH(position, positions) {
    if (position == positions.items || compare_positions(position - 1, position))
      quote_line(*position, out);
  }
}

/* In the order of the slots, or once if all are the same. */
static const char *describe_lines(const decoded_bundle *r) {
  q7_message text = {0};
  int first = 0;
  bool is_mixed = false;
  for (unsigned slot = 0; slot < r->slot_count; slot++)
    if (r->lines[slot]) {
      q7_append_format(&text, "%s%d", first ? "," : "", r->lines[slot]);
      first = first ?: r->lines[slot];
      is_mixed |= r->lines[slot] != first;
    }
  return q7_format_text("%.*s", (int)strcspn(text.text, is_mixed ? "" : ","), text.text);
}

static grid_row fill_row(const listing *all, const decoded_bundle *r) {
  grid_row filled = {
      .cells = {[STALL_COLUMN] = describe_stalls(r), [LINE_COLUMN] = describe_lines(r)}};
  for (unsigned slot = 0; slot < r->slot_count; slot++)
    filled.cells[slot] = r->slot_count > 1 && q7_is_nop(r->bundle.ops[slot].opcode)
                             ? "-"
                             : describe_op(all, r, slot);
  if (!r->slot_count)
    filled.cells[0] = "(not an instruction)";
  return filled;
}

static void print_cells(const grid_row *line, const int widths[COLUMNS], FILE *out) {
  fprintf(out, "  %-*s  %-*s", widths[LINE_COLUMN], line->cells[LINE_COLUMN], widths[STALL_COLUMN],
          line->cells[STALL_COLUMN]);
  for (unsigned slot = 0; slot < Q7_MAX_SLOTS && line->cells[slot]; slot++)
    fprintf(out, " | %-*s", slot + 1 < Q7_MAX_SLOTS && line->cells[slot + 1] ? widths[slot] : 0,
            line->cells[slot]);
  fputc('\n', out);
}

static void print_grid(const listing *all, const decoded_bundle *bundles, int count, FILE *out) {
  static const char *const titles[COLUMNS] = {"slot 0", "slot 1", "slot 2", "slot 3",
                                              "slot 4", "stalls", "lines"};
  grid_row *lines = Q7_NEW(grid_row, count), heading = {0};
  int widths[COLUMNS] = {0};
  for (int i = 0; i < count; i++) {
    lines[i] = fill_row(all, &bundles[i]);
    for (unsigned column = 0; column < COLUMNS; column++)
      if (lines[i].cells[column]) {
        heading.cells[column] = titles[column];
        /* A lone instruction has no neighbor to line up with. */
        size_t width = column || bundles[i].slot_count > 1 ? strlen(lines[i].cells[column]) : 0;
        widths[column] = MAX(widths[column], (int)MAX(width, strlen(titles[column])));
      }
  }
  fputc('\n', out);
  quote_source(bundles, count, out);
  fprintf(out, "  %s address format bytes", all->has_profile ? " share " : "");
  print_cells(&heading, widths, out);
  for (int i = 0; i < count; i++) {
    const decoded_bundle *r = &bundles[i];
    if (all->has_profile)
      fprintf(out, r->cycles ? "  %5.1f%%" : "        ", get_cycle_percentage(all, r->cycles));
    fprintf(out, "  %8x %-6s %5u", r->pc, r->slot_count ? q7_formats[r->bundle.format].name : "",
            r->length);
    print_cells(&lines[i], widths, out);
  }
}

static void print_function(const listing *all, const function *f, FILE *out) {
  if (!all->shows_only_loops) {
    fprintf(out, "\nFunction %s", f->name);
    if (f->bundles.items)
      print_position(out, ", ", f->bundles.items[0].position);
    fputc('\n', out);
    print_usage(all, &f->usage, out);
  }
  size_t next_loop = 0;
  for (int first = 0, end; first < (int)f->bundles.count; first = end) {
    for (end = first;
         end < (int)f->bundles.count && f->bundles.items[end].loop == f->bundles.items[first].loop;)
      end++;
    for (; next_loop < f->loops.count && f->loops.items[next_loop].first <= first; next_loop++)
      if (f->loops.items[next_loop].is_shown)
        print_loop(all, f, &f->loops.items[next_loop], out);
    if (!is_bundle_shown(all, f, &f->bundles.items[first]))
      continue;
    int ended = first ? f->bundles.items[first - 1].loop : NONE,
        here = f->bundles.items[first].loop;
    bool continues = here != NONE && f->loops.items[here].first < first;
    if (continues && !is_in_loop(f, first - 1, &f->loops.items[here]))
      fprintf(out, "\nMore of the loop at 0x%x\n", get_loop_address(f, &f->loops.items[here]));
    else if (ended != NONE && (here == NONE || continues))
      fprintf(out, "\nAfter the loop at 0x%x\n", get_loop_address(f, &f->loops.items[ended]));
    print_grid(all, &f->bundles.items[first], end - first, out);
  }
}

static void print_summary(const listing *all, FILE *out) {
  bool has_heading = false;
  Q7_FOR_EACH(f, all->functions)
  for (size_t n = 0; f->is_shown && n < f->loops.count; n++) {
    const loop *l = &f->loops.items[n];
    if (!l->is_shown || !l->path.count)
      continue;
    if (!has_heading)
      fprintf(out,
              "\nInnermost loops, in cycles of the timing model per trip\n  %s address      II   "
              "  MII\n",
              all->has_profile ? " share" : "");
    has_heading = true;
    if (all->has_profile)
      fprintf(out, "  %5.1f%%", get_cycle_percentage(all, l->usage.cycles));
    fprintf(out, "%*x %7.4g %7.4g  %s", all->has_profile ? 8 : 10, get_loop_address(f, l),
            l->cycles, get_mii(l)->cycles, f->name);
    print_position(out, ", ", l->position);
    fprintf(out, ": %s (%s)\n", l->main_loop ? "remainder loop" : get_mii(l)->reason, l->version);
  }
  if (!has_heading && all->shows_only_loops)
    fputs("No loops.\n", out);
}

static void print_nest_summary(const listing *all, FILE *out) {
  bool has_heading = false;
  Q7_FOR_EACH(f, all->functions)
  Q7_FOR_EACH(l, f->loops) {
    if (!l->usage.cycles || !is_nest_shown(f, l))
      continue;
    if (!has_heading)
      fputs("\nLoop nests, in cycles of the profiled run\n   share address     cycles      bound "
            "outside\n",
            out);
    has_heading = true;
    fprintf(out, "  %5.1f%%%8x %10" PRIu64 " %10" PRIu64 " %6.0f%%  %s",
            get_cycle_percentage(all, l->usage.cycles), get_loop_address(f, l), l->usage.cycles,
            l->nest_bound, get_outside_percentage(l), f->name);
    print_position(out, ", ", l->position);
    fprintf(out, ": %s\n", describe_nest_diagnosis(f, l));
  }
}

void write_text(const listing *all, FILE *out) {
  for (size_t i = 0; i < all->functions.count; i++)
    if (all->functions.items[i].is_shown)
      print_function(all, &all->functions.items[i], out);
  print_summary(all, out);
  print_nest_summary(all, out);
  const char *waits = describe_waits(&all->waits);
  if (waits)
    fprintf(out, "\nThe whole run: %s\n", waits);
}
