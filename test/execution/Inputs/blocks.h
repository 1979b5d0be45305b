/* Runs each BLOCK at several pitches, with its arrays next to guard pages or overlapping, and
   prints a hash of its result and of the memory that it may write. */
#include "guard.h"
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_BYTES = 4096, RUN_COUNT = 12, MAX_ROWS = 16, MAX_PITCH = 40, TABLE_BYTES = 1024 };
enum { OUTPUT, LEFT, RIGHT, ARENA_COUNT };

typedef uint32_t block_function(void *out, const void *a, const void *b, void *const *rows,
                                const uint8_t *table, int pitch);
/* The byte offset in an array of element k of iteration i. */
typedef int offset_function(int array, int i, int k, int pitch);

struct block {
  block_function *run;
  offset_function *get_offset;
  int output_size, input_size, trip_count, element_count, may_overlap, has_shortcut;
};

static _Alignas(PAGE_BYTES) uint32_t memory[2 * ARENA_COUNT + 1][PAGE_BYTES / 4];
static uint32_t random_state;

static inline int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

static int get_random(int limit) {
  random_state = random_state * 1664525 + 1013904223;
  return (int)(random_state >> 8) % limit;
}

static uint8_t *get_arena(int index) { return (uint8_t *)memory[2 * index + 1]; }

/* Returns a pointer whose first element_count elements of each iteration lie at the start of the
   arena or at its end, margin bytes from a guard page. */
static uint8_t *place_array(const struct block *block, int array, int element_count, int pitch,
                            int margin) {
  int size = array == OUTPUT ? block->output_size : block->input_size, low = 1 << 20, high = -low;
  for (int corner = 0; corner < 4; corner++) {
    int offset = block->get_offset(array, corner / 2 * (block->trip_count - 1),
                                   corner % 2 * (element_count - 1), pitch);
    low = offset < low ? offset : low, high = offset + size > high ? offset + size : high;
  }
  return get_arena(array) + (margin || get_random(2) ? margin - low : PAGE_BYTES - high);
}

static uint32_t run_once(const struct block *block) {
  int pitch =
      (get_random(4) ? MAX_PITCH - get_random(24) : get_random(9)) * (get_random(4) ? 1 : -1);
  int is_overlapping = block->may_overlap && get_random(3) == 0;
  /* If every iteration takes the shortcut, the other elements of b are in a guard page. */
  int is_sparse = block->has_shortcut && !is_overlapping && get_random(3) == 0;
  int count = block->element_count, margin = is_overlapping ? 4 * get_random(12) : 0;
  uint8_t *out = place_array(block, OUTPUT, count, pitch, is_overlapping ? 24 : 0);
  uint8_t *a = place_array(block, LEFT, count, pitch, margin);
  uint8_t *b = place_array(block, RIGHT, is_sparse ? 1 : count, pitch, 0);
  uint8_t *table = get_arena(RIGHT) + get_random(2) * (PAGE_BYTES - TABLE_BYTES);
  if (is_overlapping && get_random(2))
    a -= get_arena(LEFT) - get_arena(OUTPUT);
  else if (is_overlapping)
    table = get_arena(OUTPUT) + get_random(2) * get_random(PAGE_BYTES - TABLE_BYTES);
  void *rows[MAX_ROWS];
  for (int i = 0; i < block->trip_count; i++) {
    int row = get_random(4) ? i : get_random(block->trip_count);
    rows[i] = out + block->get_offset(OUTPUT, row, 0, pitch);
    for (int k = 0, is_zero = is_sparse || get_random(3) == 0; k < count; k++) {
      uint32_t word = is_zero && k ? 0 : (get_random(1), random_state ^ random_state >> 15);
      memcpy(a + block->get_offset(LEFT, i, k, pitch), &word, block->input_size);
    }
  }
  /* Rows may overlap, so that a later iteration has overwritten some zeros. */
  for (int i = 0; is_sparse && i < block->trip_count; i++)
    for (int k = 1; k < count; k++)
      memset(a + block->get_offset(LEFT, i, k, pitch), 0, block->input_size);
  uint32_t hash = block->run(out, a, b, rows, table, pitch);
  for (int index = 0; index < PAGE_BYTES / 4; index++)
    hash = (hash ^ hash >> 15) * 16777619 + memory[2 * OUTPUT + 1][index];
  return hash;
}

static void run_block(int seed, struct block block) {
  for (int index = 0; index <= ARENA_COUNT; index++)
    protect_page(memory[2 * index]);
  random_state = seed;
  for (int array = 0; array < ARENA_COUNT; array++)
    for (int index = 0; index < PAGE_BYTES / 4; index++)
      memory[2 * array + 1][index] = (get_random(1), random_state ^ random_state >> 15);
  for (int run = 0; run < RUN_COUNT; run++)
    printf("%08x%c", (unsigned)run_once(&block), run + 1 < RUN_COUNT ? ' ' : '\n');
}

/* The indices are those of element k of iteration i in out, a and b. */
#define BLOCK(seed, Out, In, qualifier, may_overlap, has_shortcut, trip_count, element_count,      \
              out_index, a_index, b_index, ...)                                                    \
  __attribute__((noinline)) uint32_t block##seed(Out *qualifier out, const In *a, const In *b,     \
                                                 Out *const *rows, const uint8_t *table,           \
                                                 int pitch) {                                      \
    __VA_ARGS__                                                                                    \
  }                                                                                                \
  static int get_offset##seed(int array, int i, int k, int pitch) {                                \
    return array == OUTPUT ? (out_index) * (int)sizeof(Out)                                        \
                           : (array == LEFT ? (a_index) : (b_index)) * (int)sizeof(In);            \
  }                                                                                                \
  static void run##seed(void) {                                                                    \
    run_block(seed,                                                                                \
              (struct block){(block_function *)block##seed, get_offset##seed, sizeof(Out),         \
                             sizeof(In), trip_count, element_count, may_overlap, has_shortcut});   \
  }
