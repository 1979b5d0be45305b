#include "runtime-sim/inspector/compile.h"

#include "lib/support/process.h"
#include "lib/support/tool.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool is_source(const char *path) {
  return !fnmatch("*.@(c|i|cc|cpp|cxx|c++|ii|ll|bc|s)", path, FNM_EXTMATCH | FNM_CASEFOLD);
}

const char *compile_source(const char *path, char *const *flags, size_t flag_count) {
  int object = memfd_create("object", 0);
  if (object < 0)
    q7_report_fatal_error("cannot compile %s: %m", path);
  const char *compiler = q7_get_sibling_path("q7-clang");
  char *input = q7_format_text("%s%s", *path == '-' || *path == '@' ? "./" : "", path);
  const char *const fixed[] = {compiler, "-Qunused-arguments", "-O2", "-g", "-c", "-o", "-"};
  size_t count = sizeof fixed / sizeof *fixed;
  const char **arguments = Q7_NEW(const char *, count + flag_count + 2);
  memcpy((void *)arguments, (const void *)fixed, sizeof fixed);
  for (size_t i = 0; i < flag_count; i++)
    arguments[count++] = flags[i];
  arguments[count] = input;
  if (!q7_run_program(arguments, object, STDERR_FILENO))
    q7_report_fatal_error("%s does not compile", path);
  return q7_format_text("/proc/self/fd/%d", object);
}
