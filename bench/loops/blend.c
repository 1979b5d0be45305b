#include "bench.h"

KERNEL void blend(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, const uint8_t *alpha,
                  int n) {
  for (int i = 0; i < n; i++)
    out[i] = (uint8_t)((a[i] * alpha[i] + b[i] * (255 - alpha[i]) + 128) >> 8);
}
void run(void) { blend(OUT, IN0, IN1, IN2, N); }
