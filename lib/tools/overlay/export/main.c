#include "lib/elf/core_check.h"
#include "lib/support/options.h"
#include "lib/tools/overlay/export/generator.h"

enum { CORE_KEY = 256 };

const char *argp_program_version = "q7-export-overlay " Q7_VERSION;

typedef struct {
  const char *output, *core_file;
} settings;

static bool apply_option(int key, char *value, struct argp_state *state) {
  settings *options = state->input;
  if (key == 'o')
    options->output = value;
  else if (key == CORE_KEY)
    options->core_file = value;
  else if (key == ARGP_KEY_END && !options->output)
    argp_error(state, "-o FILE is required");
  else
    return false;
  return true;
}

static const q7_command command = {
    (const struct argp_option[]){
        {.name = "output", .key = 'o', .arg = "FILE", .doc = "Write xtensa-modules.c to FILE"},
        {.name = "core", .key = CORE_KEY, .arg = "FILE", .doc = "Export the core of FILE"},
        {0}},
    NULL,
    "Writes an overlay with which GNU as, ld and objdump handle the Q7. Build it with 'cc -shared "
    "-fPIC', and set XTENSA_GNU_CONFIG to the result.",
    0, apply_option};

static void export_overlay(int count, char **arguments) {
  settings options = {0};
  q7_parse_command_line(&command, count, arguments, &options);
  q7_protect_inputs(&options.output, 1, &options.core_file, 1);
  if (options.core_file)
    q7_require_core_file(options.core_file, q7_default_core);
  q7_write_file(options.output, generate_overlay(), 0666);
}

int main(int count, char **arguments) {
  return q7_run_tool("q7-export-overlay", export_overlay, count, arguments);
}
