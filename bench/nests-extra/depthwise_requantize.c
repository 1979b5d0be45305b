#include "bench.h"

/* NHWC, a window of run-time size, an input zero point, and a multiplier and a shift for each
 * channel. */
KERNEL void convolve(int8_t *restrict out, const int8_t *in, const int8_t *weights,
                     const int32_t *multipliers, const int32_t *shifts, int size, int window,
                     int channels, int in_offset) {
  int out_size = size - window + 1;
  for (int y = 0; y < out_size; y++)
    for (int x = 0; x < out_size; x++)
      for (int c = 0; c < channels; c++) {
        int32_t sum = 0;
        for (int dy = 0; dy < window; dy++)
          for (int dx = 0; dx < window; dx++)
            sum += (in[((y + dy) * size + x + dx) * channels + c] + in_offset) *
                   weights[(dy * window + dx) * channels + c];
        int shift = 38 + (shifts[c] & 3);
        *out++ = clamp((int32_t)(((int64_t)sum * multipliers[c] + (1LL << (shift - 1))) >> shift),
                       -128, 127);
      }
}
void run(void) {
  convolve(OUT, IN0, IN1, IN2, (int32_t *)IN2 + 64, 18 * ONE, 3 * ONE, 64 * ONE, 5 * ONE);
}
