#include "bench.h"

/* NHWC input, HWIO weights, no padding. */
KERNEL void convolve(int8_t *restrict out, const int8_t *in, const int8_t *weights,
                     const int16_t *bias, int size, int in_channels, int out_channels) {
  for (int y = 0; y < size - 2; y++)
    for (int x = 0; x < size - 2; x++)
      for (int o = 0; o < out_channels; o++) {
        int sum = bias[o];
        for (int dy = 0; dy < 3; dy++)
          for (int dx = 0; dx < 3; dx++)
            for (int c = 0; c < in_channels; c++)
              sum += in[((y + dy) * size + x + dx) * in_channels + c] *
                     weights[((dy * 3 + dx) * in_channels + c) * out_channels + o];
        out[(y * (size - 2) + x) * out_channels + o] = clamp((sum + 1024) >> 11, 0, 127);
      }
}
void run(void) { convolve(OUT, IN0, IN1, IN2, 14 * ONE, 32 * ONE, 64 * ONE); }
