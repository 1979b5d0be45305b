#include "bench.h"

KERNEL void multiply(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  for (int i = 0; i < n; i++)
    out[i] = (int16_t)clamp((a[i] * b[i] + 16384) >> 15, -32768, 32767);
}
void run(void) { multiply(OUT, IN0, IN1, N); }
