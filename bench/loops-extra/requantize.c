#include "bench.h"

KERNEL void requantize(int8_t *restrict out, const int32_t *in, int n, int32_t multiplier,
                       int shift, int zero) {
  for (int i = 0; i < n; i++) {
    int32_t scaled =
        (int32_t)(((int64_t)in[i] * multiplier + ((int64_t)1 << (shift - 1))) >> shift);
    out[i] = (int8_t)clamp(scaled + zero, -128, 127);
  }
}
void run(void) { requantize(OUT, IN0, N, N << 18, (N >> 9) + 46, N >> 8); }
