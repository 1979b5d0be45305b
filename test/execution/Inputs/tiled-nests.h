/* Runs each NEST at several sizes, with its arrays next to guard pages, and prints a hash of the
   memory that it may write. */
#include "guard.h"
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_BYTES = 4096, ARENA_BYTES = 24 * PAGE_BYTES, RUN_COUNT = 8, MAX_PRODUCTS = 50000 };
enum { OUTPUT, LEFT, RIGHT, CHANNELS, ARENA_COUNT };

typedef void nest_function(void *out, const void *a, const void *b, const int32_t *c, int m, int n,
                           int k, int r, int p);
typedef void size_function(int *bytes, int m, int n, int k, int r);

static _Alignas(PAGE_BYTES) uint8_t memory[ARENA_COUNT * (PAGE_BYTES + ARENA_BYTES) + PAGE_BYTES];
static uint32_t random_state;

static inline int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

static uint32_t get_random(uint32_t limit) {
  random_state = random_state * 1664525 + 1013904223;
  return (random_state >> 8) % limit;
}

static uint8_t *get_arena(int index) {
  return memory + PAGE_BYTES + index * (PAGE_BYTES + ARENA_BYTES);
}

static int choose_size(void) {
  static const int sizes[] = {0, 8, 16, 32, 48, 63, 64, 65, 128, 129, 260, 500, 1030, 8300};
  return get_random(2) ? sizes[get_random(sizeof sizes / sizeof *sizes)] : 1 + (int)get_random(40);
}

/* Extreme values overflow an accumulator soonest. */
static void fill_words(uint8_t *first, const uint8_t *end, int is_extreme) {
  uint32_t extreme = get_random(2) ? 0x80808080 : 0xffffffff;
  for (; first < end; first += sizeof extreme) {
    random_state = random_state * 1664525 + 1013904223;
    uint32_t word = is_extreme ? extreme : random_state ^ random_state >> 15;
    memcpy(__builtin_assume_aligned(first, sizeof word), &word, sizeof word);
  }
}

static uint32_t run_once(nest_function *nest, size_function *get_sizes, int may_overlap) {
  int m, n, k, r, bytes[ARENA_COUNT];
  do {
    m = choose_size(), n = choose_size(), k = choose_size(), r = 1 + (int)get_random(3);
    bytes[OUTPUT] = ARENA_BYTES + 1;
    if ((m + 1LL) * (n + 1) * (k + 1) * r <= 3LL * MAX_PRODUCTS)
      get_sizes(bytes, m, n, k, r);
  } while (bytes[OUTPUT] > ARENA_BYTES || bytes[LEFT] > ARENA_BYTES || bytes[RIGHT] > ARENA_BYTES ||
           bytes[CHANNELS] > ARENA_BYTES);
  int is_extreme = get_random(4) == 0, is_overlapping = may_overlap && get_random(3) == 0;
  uint8_t *arrays[ARENA_COUNT], *windows[ARENA_COUNT][2];
  for (int index = 0; index < ARENA_COUNT; index++) {
    int is_at_end = !is_overlapping && get_random(2);
    int length = clamp((bytes[index] + 127) & -4, 0, ARENA_BYTES);
    arrays[index] = get_arena(index) + (is_at_end ? ARENA_BYTES - bytes[index] : 0);
    windows[index][0] = get_arena(index) + (is_at_end ? ARENA_BYTES - length : 0);
    windows[index][1] = windows[index][0] + length;
    fill_words(windows[index][0], windows[index][1], is_extreme);
  }
  int written = is_overlapping ? LEFT + (int)get_random(3) : OUTPUT;
  if (is_overlapping) {
    arrays[OUTPUT] = arrays[written];
    windows[written][1] = arrays[OUTPUT] + (windows[OUTPUT][1] - windows[OUTPUT][0]);
  }
  int parameter = get_random(8) ? (int)get_random(256) - 128 : 40000;
  nest(arrays[OUTPUT], arrays[LEFT], arrays[RIGHT], (const int32_t *)arrays[CHANNELS], m, n, k, r,
       parameter);
  uint32_t hash = 0;
  for (const uint8_t *word = windows[written][0]; word < windows[written][1]; word += 4)
    hash = (hash ^ hash >> 15) * 16777619 + *(const uint32_t *)word;
  return hash;
}

static void run_nest(int seed, nest_function *nest, size_function *get_sizes, int may_overlap) {
  for (int index = 0; index <= ARENA_COUNT; index++)
    protect_page(get_arena(index) - PAGE_BYTES);
  random_state = seed;
  for (int run = 0; run < RUN_COUNT; run++)
    printf("%08x%c", (unsigned)run_once(nest, get_sizes, may_overlap),
           run + 1 < RUN_COUNT ? ' ' : '\n');
}

/* The counts are the elements of out, a and b, in terms of m, n, k and r. */
#define NEST(seed, Out, A, B, qualifier, may_overlap, out_count, a_count, b_count, ...)            \
  __attribute__((noinline)) void nest##seed(Out *qualifier out, const A *a, const B *b,            \
                                            const int32_t *c, int m, int n, int k, int r, int p) { \
    __VA_ARGS__                                                                                    \
  }                                                                                                \
  static void get_sizes##seed(int *bytes, int m, int n, int k, int r) {                            \
    bytes[OUTPUT] = (out_count) * sizeof(Out), bytes[LEFT] = (a_count) * sizeof(A);                \
    bytes[RIGHT] = (b_count) * sizeof(B), bytes[CHANNELS] = (m + 2 * n) * sizeof(int32_t);         \
  }                                                                                                \
  static void run##seed(void) {                                                                    \
    run_nest(seed, (nest_function *)nest##seed, get_sizes##seed, may_overlap);                     \
  }
