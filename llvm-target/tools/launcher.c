/* q7-llc and q7-opt: run stock llc or opt with our target loaded in place of its own Xtensa target.
 */
#include "lib/support/output.h"

#include <err.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OUTPUT_OPTION                                                                              \
  "-?(-)@(o|pass-remarks-output|split-dwarf-output|time-trace-file|info-output-file|"              \
  "stack-usage-file)"

static bool check_outputs(int count, char **arguments) {
  const char *outputs[count], *inputs[count];
  size_t output_count = 0, input_count = 0;
  for (int i = 1; i < count; i++)
    if (!fnmatch(OUTPUT_OPTION, arguments[i], FNM_EXTMATCH))
      outputs[output_count++] = arguments[++i];
    else if (!fnmatch(OUTPUT_OPTION "=*", arguments[i], FNM_EXTMATCH))
      outputs[output_count++] = strchr(arguments[i], '=') + 1;
    else if (*arguments[i] != '-')
      inputs[input_count++] = arguments[i] + (*arguments[i] == '@');
  inputs[input_count++] = "-";
  return q7_check_outputs("q7-" Q7_TOOL, outputs, output_count, inputs, input_count);
}

int main(int count, char **arguments) {
  q7_reserve_standard_descriptors();
  if (!check_outputs(count, arguments))
    return 1;
  char *self = realpath("/proc/self/exe", NULL), *load;
  if (!self || asprintf(&load, "-load=%s/../lib/q7/libQ7Plugin.so", dirname(self)) < 0)
    err(1, "cannot find the target library");
  if (count == 2 && strcmp(arguments[1], "--version") == 0) {
    puts("q7-" Q7_TOOL " " Q7_VERSION);
    (void)fflush(stdout);
  }
  char *command[count + 3];
  command[0] = arguments[0];
  command[1] = load;
  command[2] = "-mtriple=xtensa";
  memcpy((void *)(command + 3), (void *)(arguments + 1), count * sizeof *arguments);
  execv(Q7_TOOL_PATH, command);
  err(1, "cannot run %s", Q7_TOOL_PATH);
}
