/* Gives the input to the simulator's ELF loader, and reads all that it vouches for. */
#include "runtime-sim/loader/program.h"

#include <string.h>

static q7_bytes input;

static void end_elf(void *elf) { elf_end(elf); }

static void load(int count, char **arguments) {
  (void)count, (void)arguments;
  elf_version(EV_CURRENT);
  Elf *elf = elf_memory(memcpy(Q7_NEW(char, input.size), input.bytes, input.size), input.size);
  q7_defer_release(end_elf, elf);
  q7_program *program = q7_read_program(elf, "input");
  volatile size_t sum = 0;
  Q7_FOR_EACH(function, program->functions) {
    sum += strlen(q7_get_source_name(q7_find_function(program, function->address)));
    sum += q7_find_source_position(program, function->address).line;
  }
  q7_segments segments = q7_read_segments(program);
  Q7_FOR_EACH(segment, segments) {
    for (uint32_t at = 0; at < segment->file_size; at++)
      sum += segment->bytes[at];
  }
  (void)sum;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  input = (q7_bytes){(uint8_t *)bytes, size};
  q7_run_tool("loader", load, 0, NULL);
  return 0;
}
