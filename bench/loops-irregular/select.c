#include "bench.h"

KERNEL void choose(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, const uint8_t *mask,
                   int n) {
  for (int i = 0; i < n; i++)
    out[i] = mask[i] & 1 ? a[i] : b[i];
}
void run(void) { choose(OUT, IN0, IN1, IN2, N); }
