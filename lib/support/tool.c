#include "lib/support/tool.h"

#include "lib/support/output.h"

#include <unistd.h>

int q7_run_tool(const char *tool, void (*body)(int count, char **arguments), int count,
                char **arguments) {
  q7_reserve_standard_descriptors();
  optind = 0;
  bool has_failed = q7_catch_errors(tool, body, count, arguments);
  q7_release_arena();
  return has_failed;
}
