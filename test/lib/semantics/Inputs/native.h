/* The lane semantics in a native program, over a small memory that every address wraps into. */
#include "lib/semantics/semantics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Alignas(64) uint8_t memory[1024 + 128];

static inline void *q7_access_memory(q7_context *unit, q7_address address, uint32_t size,
                                     uint32_t alignment) {
  (void)unit, (void)size;
  return memory + (address % 1024 & -alignment);
}
static inline void q7_record_element(q7_context *unit, q7_address address, uint32_t size) {
  (void)unit, (void)address, (void)size;
}
static inline const void *q7_read_line(q7_context *unit, q7_address row) {
  return q7_access_memory(unit, row, 64, 64);
}
static void q7_warn_unestablished(q7_context *unit, const char *what) { (void)unit, (void)what; }
static void q7_reject_operation(q7_context *unit, const char *why) {
  (void)unit;
  puts(why);
  exit(1);
}

static uint32_t draw_random_word(void) {
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state >> 32;
}
