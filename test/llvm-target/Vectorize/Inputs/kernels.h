/* Runs each KERNEL of a test on the same random bytes, at several lengths and alignments, and
   prints a hash of what it stored and returned. */
#include "../../../execution/Inputs/loops.h"
#include <stdio.h>

typedef int8_t s8;
typedef uint8_t u8;
typedef int16_t s16;
typedef uint16_t u16;
typedef uint32_t u32;

typedef int64_t kernel(void *restrict out, const void *a, const void *b, int n, int p);
static struct {
  const char *title;
  kernel *run;
} kernels[64];
static int kernel_count;

#define KERNEL(name, Out, In)                                                                      \
  int64_t name(Out *restrict out, const In *a, const In *b, int n, int p);                         \
  static int64_t call_##name(void *restrict out, const void *a, const void *b, int n, int p) {     \
    return name(out, a, b, n, p);                                                                  \
  }                                                                                                \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    kernels[kernel_count].run = call_##name;                                                       \
    kernels[kernel_count++].title = #name;                                                         \
  }                                                                                                \
  __attribute__((noinline)) int64_t name(Out *restrict out, const In *a, const In *b, int n, int p)

#define EACH for (int i = 0; i < n; i++)

static inline int clamp(int v, int low, int high) { return v < low ? low : v > high ? high : v; }

int main(void) {
  enum { WORDS = 8192 };
  static u32 inputs[2][WORDS], output[WORDS];
  static const int lengths[] = {0, 1, 31, 64, 65, 129, 333}, parameters[] = {1, 7, 12};
  u32 state = 1;
  for (int i = 0; i < 2 * WORDS; i++)
    inputs[i % 2][i / 2] = draw_random(&state);
  for (int k = 0; k < kernel_count; k++) {
    u32 hash = 0;
    for (int run = 0; run < 7; run++) {
      int64_t result = kernels[k].run(output + run, inputs[0] + 3 * run, inputs[1] + 5 * run,
                                      lengths[run], parameters[run % 3]);
      hash = (hash * 31 + (u32)result) * 31 + (u32)(result >> 32);
      for (int i = 0; i < WORDS; i++)
        hash = hash * 31 + output[i];
    }
    printf("%s: %08x\n", kernels[k].title, (unsigned)hash);
  }
}
