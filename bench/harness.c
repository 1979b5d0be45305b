/* Fills the inputs, calls run() REPEAT times and exits 0 when the output hashes to EXPECT.
   Without EXPECT it prints the hash. It needs no C library, so every peer can build it. */
#include "bench.h"

#ifndef REPEAT
#define REPEAT 1
#endif
#ifndef SIZE
#define SIZE 4001
#endif
#define WORDS (BUFFER_BYTES / 4)

static uint32_t buffers[4][WORDS] __attribute__((aligned(128)));
void *IN0 = buffers[0], *IN1 = buffers[1], *IN2 = buffers[2], *OUT = buffers[3];
int N = SIZE, ONE = 1;
volatile int repeat = REPEAT;

int main(void) {
  uint32_t state = 2463534242u, hash = 2166136261u;
  for (int b = 0; b < 3; b++)
    for (int i = 0; i < WORDS; i++) {
      state ^= state << 13, state ^= state >> 17, state ^= state << 5;
      buffers[b][i] = state;
    }
  for (int r = repeat; r > 0; r--)
    run();
  for (int i = 0; i < WORDS; i++)
    hash = ((hash << 5 | hash >> 27) ^ buffers[3][i]) * 16777619u;
#ifdef EXPECT
  return hash != EXPECT;
#else
  int printf(const char *, ...);
  printf("%uu\n", (unsigned)hash);
#endif
}
