/* Gives the input to q7-ld and q7-objdump as an object or archive, in the working directory. */
#include "lib/support/output.h"
#include "lib/tools/ld/link.h"
#include "lib/tools/objdump/dump.h"

#include <stdlib.h>

#define RUN(tool, ...)                                                                             \
  tool(sizeof((char *[]){__VA_ARGS__}) / sizeof(char *), (char *[]){__VA_ARGS__, NULL})

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (!q7_replace_file("input", bytes, size, 0600))
    abort();
  /* A second copy meets duplicate symbols and groups. */
  RUN(q7_run_linker, "q7-ld", "-o", "output", "-Map", "map", "input",
      size % 16 == 4   ? "input"
      : size % 16 == 8 ? "--gc-sections"
                       : "-static");
  RUN(q7_run_objdump, "q7-objdump", "-dfhlrt", "--stop-address=0x102000", "input");
  return 0;
}
