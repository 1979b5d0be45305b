/* write-core [FILE]: prints the instruction set of the records, or that of a core file. */
#include "lib/isa/core_file.h"

int main(int count, char **arguments) {
  q7_core core = q7_default_core;
  const char *error = count > 1 ? q7_load_core_file(arguments[1], &core) : NULL;
  if (error)
    fprintf(stderr, "%s\n", error);
  else
    q7_write_instruction_set(stdout);
  return error != NULL;
}
