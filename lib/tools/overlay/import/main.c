#include "lib/isa/core_file.h"
#include "lib/support/options.h"
#include "lib/tools/overlay/import/import.h"

#include <string.h>

enum { CORE_ISA_KEY = 256, PROBE_KEY };

const char *argp_program_version = "q7-import-core " Q7_VERSION;

typedef struct {
  const char *output, *core_isa;
  bool is_probing;
  char **operands; /* the overlay, or the assembler and its flags */
  int operand_count;
} settings;

/* Files in the scratch directory. */
typedef struct {
  const char *object, *macros, *core_file, *report;
} intermediate_files;

static bool apply_option(int key, char *value, struct argp_state *state) {
  settings *options = state->input;
  if (key == 'o')
    options->output = value;
  else if (key == CORE_ISA_KEY)
    options->core_isa = value;
  else if (key == PROBE_KEY)
    options->is_probing = true;
  else if (key == ARGP_KEY_ARGS) {
    options->operands = state->argv + state->next;
    options->operand_count = state->argc - state->next;
  } else if (key != ARGP_KEY_END)
    return false;
  else if (!options->output)
    argp_error(state, "-o FILE is required");
  else if (options->is_probing && (!options->operand_count || options->core_isa))
    argp_error(state, "--probe takes an ASSEMBLER, and no --core-isa");
  else if (!options->is_probing && options->operand_count != 1)
    argp_error(state, "expected one OVERLAY, not %d", options->operand_count);
  return true;
}

static const q7_command command = {
    (const struct argp_option[]){
        {.name = "output", .key = 'o', .arg = "FILE", .doc = "Write the core file to FILE"},
        {.name = "core-isa",
         .key = CORE_ISA_KEY,
         .arg = "FILE",
         .doc = "Take memories and options from FILE, not from the overlay's core-isa.h"},
        {.name = "probe",
         .key = PROBE_KEY,
         .doc = "Learn the slots, but no encodings, by running ASSEMBLER"},
        {0}},
    "OVERLAY\n--probe -- ASSEMBLER [FLAG...]",
    "Converts a core's overlay to a file for --core, and reports how the core differs from the "
    "built-in one. OVERLAY is a tar archive, a directory or xtensa-modules.c.\v"
    "This compiles and RUNS the overlay's code, with your permissions.",
    0, apply_option};

static void write_results(const core_description *core, const intermediate_files *files) {
  const char *macros = files->macros ? q7_read_text(files->macros) : "";
  FILE *output = create_file(files->core_file), *report = create_file(files->report);
  write_instruction_set(output, core, macros);
  report_differences(report, core, output);
  write_memories(output, macros, report);
  if (!files->macros)
    fputs("no core-isa.h: the memories are the default ones\n", report);
  close_file(output, files->core_file);
  close_file(report, files->report);
}

static void convert_overlay(const void *argument) {
  const intermediate_files *files = argument;
  core_description core = {.tables = load_overlay(files->object)};
  validate_tables(core.tables);
  derive_formats(&core);
  derive_opcodes(&core);
  restart_timeout();
  write_results(&core, files);
}

static void import_overlay(const settings *options, intermediate_files *files,
                           const char *scratch) {
  overlay_files sources = find_overlay_files(*options->operands, options->core_isa);
  q7_protect_inputs(&options->output, 1, (const char *[]){sources.modules, sources.core_isa}, 2);
  if (sources.core_isa) {
    files->macros = q7_format_text("%s/macros", scratch);
    compile_overlay_file(sources.core_isa, (const char *[]){"-E", "-dM"}, files->macros);
  }
  files->object = q7_format_text("%s/modules.o", scratch);
  compile_overlay_file(sources.modules, (const char *[]){"-c", "-O0"}, files->object);
  run_isolated(convert_overlay, files);
}

static void import_core(int count, char **arguments) {
  settings options = {0};
  q7_parse_command_line(&command, count, arguments, &options);
  q7_protect_inputs(&options.output, 1, (const char **)options.operands, options.operand_count);
  const char *scratch = q7_create_scratch_directory();
  intermediate_files files = {.core_file = q7_format_text("%s/core", scratch),
                              .report = q7_format_text("%s/report", scratch)};
  if (options.is_probing) {
    core_description probed = {0};
    probe_assembler(&probed, options.operands, options.operand_count);
    write_results(&probed, &files);
  } else {
    import_overlay(&options, &files, scratch);
  }

  q7_core core = q7_default_core;
  const char *error = q7_load_core_file(files.core_file, &core);
  if (error) /* without the scratch file's name and line */
    q7_report_fatal_error("%s describes no valid core: %s", *options.operands,
                          strchr(error + strlen(files.core_file), ' ') + 1);
  q7_write_file(options.output, q7_read_file(files.core_file), 0666);
  fputs(q7_read_text(files.report), strcmp(options.output, "-") ? stdout : stderr);
}

int main(int count, char **arguments) {
  return q7_run_tool("q7-import-core", import_core, count, arguments);
}
