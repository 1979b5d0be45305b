#include "runtime-sim/inspector/diff.h"

#include "runtime-sim/inspector/formatting.h"

#include <math.h>
#include <string.h>

typedef struct {
  FILE *out;
  double threshold;
  bool has_profile;
  unsigned change_count, regression_count;
} comparison;

typedef enum { INFORMATIONAL, CHECKED } metric_kind;
typedef Q7_LIST(const function *) function_list;
typedef Q7_LIST(const loop *) loop_list;

static const char row_format[] = "%-12s %10s %10s %8s %-10s  %s\n";

static void print_row(comparison *state, const char *subject, const char *metric, double old_value,
                      double new_value, const char *change, bool is_regression) {
  if (!state->change_count++)
    fprintf(state->out, row_format, "metric", "old", "new", "change", "", "where");
  state->regression_count += is_regression;
  const char *format =
      old_value == rint(old_value) && new_value == rint(new_value) ? "%.0f" : "%.3f";
  fprintf(state->out, row_format, metric, q7_format_text(format, old_value),
          q7_format_text(format, new_value), change, is_regression ? "regression" : "", subject);
}

static void compare_metric(comparison *state, const char *subject, const char *metric,
                           double old_value, double new_value, metric_kind kind) {
  if (old_value == new_value)
    return;
  double percentage = old_value ? 100 * (new_value - old_value) / old_value : INFINITY;
  print_row(state, subject, metric, old_value, new_value,
            !old_value   ? "added"
            : !new_value ? "removed"
                         : q7_format_text("%+.1f%%", percentage),
            kind == CHECKED && percentage > state->threshold);
}

/* Source order survives both a change of block layout and lines inserted above the loops. */
static int compare_source_order(const void *left, const void *right) {
  const loop *a = *(const loop *const *)left, *b = *(const loop *const *)right;
  return Q7_ORDER(a->position.line, b->position.line)
             ?: Q7_ORDER(b->is_pipelined, a->is_pipelined) ?: Q7_ORDER(a->first, b->first);
}

static loop_list sort_innermost_loops(const function *f) {
  loop_list loops = {0};
  Q7_FOR_EACH(l, f->loops) {
    if (l->path.count)
      Q7_APPEND(loops) = l;
  }
  Q7_SORT(loops, compare_source_order);
  return loops;
}

/* Measured cycles supersede the static figures, which cannot tell how often a loop runs. */
static void compare_loops(comparison *state, const function *old_function,
                          const function *new_function) {
  loop_list old_loops = sort_innermost_loops(old_function),
            new_loops = sort_innermost_loops(new_function);
  if (old_loops.count != new_loops.count)
    return print_row(state, new_function->name, "loops", (double)old_loops.count,
                     (double)new_loops.count, "unpaired", !state->has_profile);
  for (size_t index = 0; index < new_loops.count; index++) {
    const loop *a = old_loops.items[index], *b = new_loops.items[index];
    const char *subject = q7_format_text("%s, loop %zu", new_function->name, index + 1);
    if (b->position.file)
      subject = q7_format_text("%s, %s:%d", subject, get_source_file(b->position)->name,
                               b->position.line);
    compare_metric(state, subject, "cycles", (double)a->usage.cycles, (double)b->usage.cycles,
                   INFORMATIONAL);
    compare_metric(state, subject, "II", a->cycles / a->iterations, b->cycles / b->iterations,
                   state->has_profile ? INFORMATIONAL : CHECKED);
    compare_metric(state, subject, "MII", get_mii(a)->cycles / a->iterations,
                   get_mii(b)->cycles / b->iterations, INFORMATIONAL);
    compare_metric(state, subject, "bytes", a->usage.bytes, b->usage.bytes, INFORMATIONAL);
  }
}

static void compare_usage(comparison *state, const char *subject, const usage *old_usage,
                          const usage *new_usage, metric_kind kind) {
  compare_metric(state, subject, "cycles", (double)old_usage->cycles, (double)new_usage->cycles,
                 kind);
  compare_metric(state, subject, "bytes", old_usage->bytes, new_usage->bytes, kind);
}

/* Static functions of one name stay in link order. */
static int compare_function_names(const void *left, const void *right) {
  const function *a = *(const function *const *)left, *b = *(const function *const *)right;
  return strcmp(a->name, b->name) ?: Q7_ORDER(a, b);
}

static function_list sort_shown_functions(const listing *build, usage *total) {
  function_list functions = {0};
  Q7_FOR_EACH(f, build->functions) {
    if (f->is_shown) {
      Q7_APPEND(functions) = f;
      total->bytes += f->usage.bytes;
      total->cycles += f->usage.cycles;
    }
  }
  Q7_SORT(functions, compare_function_names);
  return functions;
}

unsigned write_diff(const listing *old_build, const listing *new_build, double threshold,
                    FILE *out) {
  comparison state = {.out = out, .threshold = threshold, .has_profile = new_build->has_profile};
  usage old_total = {0}, new_total = {0}, absent = {0};
  function_list old_functions = sort_shown_functions(old_build, &old_total),
                new_functions = sort_shown_functions(new_build, &new_total);
  for (size_t old_index = 0, new_index = 0;
       old_index < old_functions.count || new_index < new_functions.count;) {
    int order = old_index == old_functions.count   ? 1
                : new_index == new_functions.count ? -1
                                                   : strcmp(old_functions.items[old_index]->name,
                                                            new_functions.items[new_index]->name);
    if (order < 0) {
      const function *removed = old_functions.items[old_index++];
      compare_usage(&state, removed->name, &removed->usage, &absent, INFORMATIONAL);
    } else if (order > 0) {
      const function *added = new_functions.items[new_index++];
      compare_usage(&state, added->name, &absent, &added->usage, INFORMATIONAL);
    } else {
      const function *a = old_functions.items[old_index++], *b = new_functions.items[new_index++];
      compare_usage(&state, b->name, &a->usage, &b->usage, CHECKED);
      compare_loops(&state, a, b);
    }
  }
  compare_usage(&state, "(total)", &old_total, &new_total, CHECKED);
  fprintf(out, "Changes: %u. Regressions above %g%%: %u.\n", state.change_count, threshold,
          state.regression_count);
  return state.regression_count;
}
