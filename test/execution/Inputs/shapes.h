/* Runs each SHAPE of random_shapes.py on arrays of n elements that begin or end at a guard page,
   and prints a hash of what it returned and stored. */
#include "guard.h"
#include "loops.h"
#include <stdio.h>
#include <string.h>

enum { PAGE = 4096, ARENA = 5 * PAGE, RUNS = 24 };

/* For a search, the inputs are alike and dull but for a few elements, and the first ends in -1. */
typedef enum { RANDOM, SEARCH } filling;
typedef int64_t shape(void *out, const void *a, const void *b, int n, int p);

static struct {
  uint8_t guard[PAGE], bytes[ARENA];
} arenas[4] __attribute__((aligned(PAGE)));

static inline int clamp(int v, int low, int high) { return v < low ? low : v > high ? high : v; }
static inline int64_t limit(int64_t v, int64_t low, int64_t high) {
  return v < low ? low : v > high ? high : v;
}

__attribute__((noinline)) static void fill(uint8_t *bytes, int count, filling kind,
                                           uint32_t *state) {
  uint8_t kept = kind == SEARCH ? 0 : draw_random(state) % 4 ? 0xff : 0x81;
  for (int i = 0; i < count; i++)
    bytes[i] = draw_random(state) >> 8 & kept;
  for (uint32_t marks = draw_random(state) % 3; count && marks; marks--) {
    uint32_t word = draw_random(state);
    bytes[word % count] = word >> 24;
  }
}

__attribute__((noinline)) static void check(shape *loop, filling kind, const int sizes[3]) {
  static uint32_t state = 1;
  uint32_t hash = 0;
  for (int run = 0; run < RUNS; run++) {
    int n = (int)(draw_random(&state) % (run % 8 == 0 ? 5000 : run % 2 ? 400 : 40));
    uint8_t *arrays[3];
    for (int k = 0; k < 3; k++) {
      int slack = draw_random(&state) % 2 ? 0 : (int)(draw_random(&state) % 64) * sizes[k];
      arrays[k] =
          arenas[k].bytes + (draw_random(&state) % 2 ? slack : ARENA - n * sizes[k] - slack);
      fill(arrays[k], n * sizes[k], kind, &state);
    }
    if (kind == SEARCH && n)
      memset(arrays[1] + (n - 1) * sizes[1], 0xff, sizes[1]);
    int64_t result =
        loop(arrays[0], arrays[1], arrays[2], n, (int)(draw_random(&state) % 600) - 200);
    hash = (hash * 31 + (uint32_t)result) * 31 + (uint32_t)(result >> 32);
    int begin = (int)(arrays[0] - arenas[0].bytes), end = begin + n * sizes[0];
    for (int i = clamp(begin - 64, 0, ARENA); i < clamp(end + 64, 0, ARENA); i++)
      hash = hash * 31 + arenas[0].bytes[i];
    memset(arenas[0].bytes + begin, 0, end - begin);
  }
  printf("%08x\n", (unsigned)hash);
}

static void (*checks[1000])(void);
static int check_count;

#define SHAPE(name, kind, Out, In, Other, qualifier)                                               \
  int64_t name(Out *qualifier out, const In *a, const Other *b, int n, int p);                     \
  static int64_t call_##name(void *out, const void *a, const void *b, int n, int p) {              \
    return name(out, a, b, n, p);                                                                  \
  }                                                                                                \
  static void check_##name(void) {                                                                 \
    check(call_##name, kind, (const int[]){sizeof(Out), sizeof(In), sizeof(Other)});               \
  }                                                                                                \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    checks[check_count++] = check_##name;                                                          \
  }                                                                                                \
  __attribute__((noinline)) int64_t name(Out *qualifier out, const In *a, const Other *b, int n,   \
                                         int p)

int main(void) {
  for (int k = 0; k < 4; k++)
    protect_page(arenas[k].guard);
  for (int k = 0; k < check_count; k++)
    checks[k]();
}
