/* q7-bundles: shows what was generated, and why it is no denser. */
#include "lib/elf/core_check.h"
#include "lib/support/options.h"
#include "runtime-sim/inspector/compile.h"
#include "runtime-sim/inspector/diff.h"
#include "runtime-sim/inspector/formatting.h"
#include "runtime-sim/inspector/views.h"

#include <ctype.h>
#include <fnmatch.h>
#include <locale.h>
#include <string.h>

const char *argp_program_version = "q7-bundles " Q7_VERSION;

enum { JSON = 256, HTML, CORE, FUNCTION, LOOPS, TOP, PROFILE, DIFF, THRESHOLD, EXPLAIN, REFERENCE };
enum { STATUS_REGRESSION = 3 };

static const struct argp_option option_list[] = {
    {"json", JSON, "FILE", OPTION_ARG_OPTIONAL, "Write JSON", 0},
    {"html", HTML, "FILE", OPTION_ARG_OPTIONAL, "Write a self-contained page", 0},
    {"output", 'o', "FILE", 0, "Write to FILE instead of standard output", 0},
    {"core", CORE, "FILE", 0, "Compile and decode for the core that FILE describes", 0},
    {"function", FUNCTION, "NAME", 0, "Show only this function; may be repeated", 0},
    {"loops", LOOPS, NULL, 0, "Show only innermost loops", 0},
    {"top", TOP, "N", 0, "Show only the N hottest loops, or without a profile the N largest", 0},
    {"profile", PROFILE, "FILE", 0, "Add cycle counts from q7-sim --profile=FILE", 0},
    {"diff", DIFF, NULL, 0, "Compare two builds; the status is 3 if NEW has a regression", 0},
    {"threshold", THRESHOLD, "PERCENT", 0, "The increase that --diff tolerates; 0 by default", 0},
    {"explain", EXPLAIN, "MNEMONIC", 0, "Describe an instruction or an intrinsic", 0},
    {"reference", REFERENCE, "DIR", 0, "Write the instruction reference into DIR", 0},
    {NULL, 0, NULL, 0, "Passed to q7-clang, after its -O2 -g:", 0},
    {NULL, 'O', "LEVEL", OPTION_ARG_OPTIONAL, "Optimization level", 0},
    {NULL, 'I', "DIR", 0, "Include directory", 0},
    {NULL, 'D', "MACRO", 0, "Macro definition", 0},
    {NULL, 'U', "MACRO", OPTION_HIDDEN, NULL, 0},
    {NULL, 'W', "WARNING", OPTION_HIDDEN, NULL, 0},
    {NULL, 's', "td=STANDARD", OPTION_HIDDEN, NULL, 0},
    {NULL, 'g', "LEVEL", OPTION_HIDDEN | OPTION_ARG_OPTIONAL, NULL, 0},
    {NULL, 'f', "FLAG", 0, "Such as -ffast-math", 0},
    {NULL, 'm', "FLAG", 0, "Such as -mno-pipeline", 0},
    {0},
};

typedef struct {
  void (*write)(const listing *, FILE *);
  const char *output, *explained, *reference;
  Q7_LIST(char *) inputs, profiles, names, flags;
  size_t top;
  double threshold;
  bool shows_only_loops, is_diff, has_threshold;
} options;

static unsigned regression_count;

static double parse_threshold(struct argp_state *state, const char *value) {
  char *end;
  double percentage = strtod(value, &end);
  if (!isdigit((unsigned char)*value) || (*end && strcmp(end, "%") != 0))
    argp_error(state, "--threshold needs a percentage such as 2.5, not '%s'", value);
  return percentage;
}

static void check_options(struct argp_state *state, const options *chosen) {
  if (chosen->is_diff && chosen->inputs.count != 2)
    argp_error(state, "--diff needs two files, OLD and NEW");
  if (chosen->is_diff && (chosen->write != write_text || chosen->shows_only_loops))
    argp_error(state, "--diff cannot be combined with --json, --html, --loops or --top");
  if (!chosen->is_diff && chosen->inputs.count > 1)
    argp_error(state, "one file at a time; name the output with -o");
  if (!chosen->is_diff && chosen->has_threshold)
    argp_error(state, "--threshold needs --diff");
  if (!chosen->inputs.count && !chosen->explained && !chosen->reference)
    argp_error(state, "no file to inspect");
  if (chosen->profiles.count && chosen->profiles.count != chosen->inputs.count)
    argp_error(state, "give --profile once for each file");
}

static bool apply_option(int key, char *value, struct argp_state *state) {
  options *chosen = state->input;
  switch (key) {
  case JSON:
  case HTML:
    chosen->write = key == JSON ? write_json : write_html;
    [[fallthrough]];
  case 'o':
    chosen->output = value ?: chosen->output;
    break;
  case CORE:
    q7_require_core_file(value, q7_default_core);
    Q7_APPEND(chosen->flags) = q7_format_text("--core=%s", value);
    break;
  case FUNCTION:
    Q7_APPEND(chosen->names) = value;
    break;
  case TOP:
    chosen->top = q7_parse_count(state, "--top", value, true);
    [[fallthrough]];
  case LOOPS:
    chosen->shows_only_loops = true;
    break;
  case PROFILE:
    Q7_APPEND(chosen->profiles) = value;
    break;
  case DIFF:
    chosen->is_diff = true;
    break;
  case THRESHOLD:
    chosen->threshold = parse_threshold(state, value);
    chosen->has_threshold = true;
    break;
  case EXPLAIN:
    chosen->explained = value;
    break;
  case REFERENCE:
    chosen->reference = value;
    break;
  case 'O':
  case 'I':
  case 'D':
  case 'U':
  case 'W':
  case 's':
  case 'g':
  case 'f':
  case 'm':
    Q7_APPEND(chosen->flags) = q7_format_text("-%c%s", key, value ?: "");
    break;
  case ARGP_KEY_ARG:
    if (state->quoted && chosen->inputs.count > chosen->is_diff)
      Q7_APPEND(chosen->flags) = value;
    else if (!chosen->output && chosen->write != write_text &&
             !fnmatch("*.@(html|json)", value, FNM_EXTMATCH))
      chosen->output = value;
    else
      Q7_APPEND(chosen->inputs) = value;
    break;
  case ARGP_KEY_END:
    check_options(state, chosen);
    break;
  default:
    return false;
  }
  return true;
}

static const q7_command command = {
    .options = option_list,
    .apply_option = apply_option,
    .usage = "FILE [-- COMPILER FLAG...]\n--diff OLD NEW [-- COMPILER FLAG...]\n--explain MNEMONIC",
    .description =
        "Shows the bundles of a C, C++ or assembly file, an object or a program for the Vision Q7."
        "\vCycles are those of the timing model, not of hardware.",
};

static void load_listing(listing *all, const options *chosen) {
  const char *path = is_source(all->path)
                         ? compile_source(all->path, chosen->flags.items, chosen->flags.count)
                         : all->path;
  all->program = q7_read_program(q7_open_elf(path), all->path);
  if (!all->program->object->symbol_count)
    q7_report_fatal_error("%s: there are no symbols to find its functions by", all->path);
  q7_check_instruction_set(all->program->object);
  read_functions(all);
  Q7_FOR_EACH(f, all->functions) {
    f->name = sanitize_text(q7_get_source_name(f->label));
    f->is_shown = !chosen->names.count;
  }
}

/* A C++ function may be named with or without its parameters, or by its symbol. */
static void choose_function(listing *all, const char *name) {
  bool is_found = false;
  size_t length = strlen(name);
  Q7_FOR_EACH(f, all->functions) {
    if ((!strncmp(f->name, name, length) && (!f->name[length] || f->name[length] == '(')) ||
        !strcmp(f->label->symbol->name, name))
      f->is_shown = is_found = true;
  }
  if (!is_found)
    q7_report_fatal_error("%s: no function is named %s; it may have been inlined", all->path, name);
}

static void analyze_function(const listing *all, function *f) {
  find_loops(all->program, f);
  time_function(f);
  find_live_registers(f);
  f->usage = measure_usage(f, NULL);
  for (size_t n = 0; n < f->loops.count; n++) {
    loop *l = &f->loops.items[n];
    l->usage = measure_usage(f, l);
    measure_loop(f, l);
    l->is_shown = !all->shows_only_loops || !is_nest(l);
    if (l->path.count)
      find_bounds(f, l);
  }
}

static int compare_profile_weights(const void *left, const void *right) {
  const usage *a = &(*(loop *const *)left)->usage, *b = &(*(loop *const *)right)->usage;
  return Q7_ORDER(b->cycles, a->cycles) ?: Q7_ORDER(b->ops, a->ops);
}

static void choose_loops(listing *all, size_t top) {
  Q7_LIST(loop *) loops = {0};
  Q7_FOR_EACH(f, all->functions)
  for (size_t n = 0; n < f->loops.count; n++)
    if (f->loops.items[n].is_shown)
      Q7_APPEND(loops) = &f->loops.items[n];
  Q7_SORT(loops, compare_profile_weights);
  for (size_t n = top ?: loops.count; n < loops.count; n++)
    loops.items[n]->is_shown = false;
  Q7_FOR_EACH(f, all->functions) {
    f->is_shown = false;
    for (size_t n = 0; n < f->loops.count; n++)
      f->is_shown |= f->loops.items[n].is_shown;
  }
}

static void build_listing(listing *all, const options *chosen, size_t input_index) {
  *all = (listing){.path = chosen->inputs.items[input_index],
                   .shows_only_loops = chosen->shows_only_loops};
  load_listing(all, chosen);
  Q7_FOR_EACH(name, chosen->names) { choose_function(all, *name); }
  if (chosen->profiles.count)
    read_profile(all, chosen->profiles.items[input_index]);
  for (size_t i = 0; i < all->functions.count; i++)
    if (all->functions.items[i].is_shown)
      analyze_function(all, &all->functions.items[i]);
  if (all->shows_only_loops)
    choose_loops(all, chosen->top);
}

static void write_output(const options *chosen, FILE *out) {
  if (chosen->explained)
    explain_instruction(chosen->explained, out);
  listing builds[2];
  for (size_t index = 0; index < chosen->inputs.count; index++)
    build_listing(&builds[index], chosen, index);
  if (chosen->is_diff)
    regression_count = write_diff(&builds[0], &builds[1], chosen->threshold, out);
  else if (chosen->inputs.count)
    chosen->write(&builds[0], out);
}

static void check_output(const options *chosen) {
  q7_protect_inputs(&chosen->output, 1, (const char **)chosen->inputs.items, chosen->inputs.count);
  q7_protect_inputs(&chosen->output, 1, (const char **)chosen->profiles.items,
                    chosen->profiles.count);
  if (q7_loaded_core)
    q7_protect_inputs(&chosen->output, 1, &q7_loaded_core->path, 1);
  /* Headers, and the sources that debug information names, are inputs too. */
  char *target = chosen->output ? realpath(chosen->output, NULL) : NULL;
  q7_defer_release(free, target);
  if (target && !fnmatch("*.@(c|cc|cpp|cxx|h|hh|hpp|inc)", target, FNM_EXTMATCH | FNM_CASEFOLD))
    q7_report_fatal_error("the output %s would overwrite a source file", chosen->output);
}

static void run_inspector(int argc, char **argv) {
  options chosen = {.write = write_text};
  q7_parse_command_line(&command, argc, argv, &chosen);
  check_output(&chosen);
  if (chosen.reference)
    write_reference(chosen.reference);
  if (!chosen.output || !strcmp(chosen.output, "-"))
    return write_output(&chosen, stdout);
  buffered_file output;
  write_output(&chosen, begin_file(&output));
  finish_file(&output, chosen.output);
}

int main(int argc, char **argv) {
  setlocale(LC_CTYPE, "C.UTF-8");
  return q7_run_tool("q7-bundles", run_inspector, argc, argv)
             ?: regression_count ? STATUS_REGRESSION
                                 : 0;
}
