/* Calls each generated nest on its inputs, and prints its seed, the cycles of each call and a hash
   of the results. Every array starts or ends at a guard page, so it is aligned as its size is. The
   hash covers the bytes around the output too. */
#include "guard.h"
#include "loops.h"
#include "nests.h"
#include <stdio.h>
#include <string.h>
#include <xtensa/tie/xt_core.h>

enum { PAGE_BYTES = 4096, ARENA_WORDS = 8 * PAGE_BYTES / 4, MARGIN_WORDS = 32 };

/* The last arena supplies the final guard page, and the initial contents of the output. */
static struct {
  uint8_t guard[PAGE_BYTES];
  uint32_t words[ARENA_WORDS];
} arenas[ARRAY_COUNT + 1] __attribute__((aligned(PAGE_BYTES)));
static uint32_t hash;

int32_t mix_values(int32_t left, int32_t right) { return (left >> (right & 7)) ^ right; }

void record_value(int32_t value) { hash = hash * 31 + (uint32_t)value; }

/* Returns the cycles of the call. */
static uint32_t call_nest(nest_function *function, const nest_input *input, uint32_t *state) {
  int offsets[ARRAY_COUNT];
  char *arrays[ARRAY_COUNT];
  for (int index = 0; index < ARRAY_COUNT; index++) {
    offsets[index] = draw_random(state) & 64 ? 0 : 4 * ARENA_WORDS - input->array_sizes[index];
    arrays[index] = (char *)arenas[index].words + offsets[index];
  }
  uint32_t *output = arenas[OUTPUT_ARRAY].words;
  int begin = MAX(offsets[OUTPUT_ARRAY] / 4 - MARGIN_WORDS, 0);
  int end = MIN((offsets[OUTPUT_ARRAY] + input->array_sizes[OUTPUT_ARRAY]) / 4 + MARGIN_WORDS,
                ARENA_WORDS);
  memcpy(output + begin, arenas[ARRAY_COUNT].words + begin, (end - begin) * sizeof *output);
  int parameter = (int)(draw_random(state) % 512) - 256;

  const int *counts = input->trip_counts;
  uint32_t start = XT_RSR_CCOUNT();
  uint64_t result =
      function(arrays[0], arrays[1], arrays[2], counts[0], counts[1], counts[2], parameter);
  uint32_t cycles = XT_RSR_CCOUNT() - start;

  record_value((int32_t)result);
  record_value((int32_t)(result >> 32));
  for (int index = begin; index < end; index++)
    record_value((int32_t)output[index]);
  return cycles;
}

int main(void) {
  static const uint32_t extremes[] = {0,          0xffffffff, 0x80000000,
                                      0x7fffffff, 0x80008000, 0x7f7f7f7f};
  uint32_t state = 1;
  for (int arena = 0; arena <= ARRAY_COUNT; arena++) {
    protect_page(arenas[arena].guard);
    for (int index = 0; index < ARENA_WORDS; index++) {
      uint32_t word = draw_random(&state);
      arenas[arena].words[index] =
          word >> 26 < sizeof extremes / sizeof *extremes ? extremes[word >> 26] : word;
    }
  }
  for (const nest_test *test = nest_tests; test < nest_tests + nest_test_count; test++) {
    printf("%d", test->seed);
    hash = 0;
    state = test->seed * 2654435761U | 1;
    for (int index = 0; index < INPUT_COUNT; index++)
      printf(" %u", (unsigned)call_nest(test->function, &test->inputs[index], &state));
    printf(" %u\n", (unsigned)hash);
  }
}
