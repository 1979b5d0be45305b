#include "bench.h"

/* NHWC input, OHWI weights, a square window of run-time size; taps outside the image are skipped.
 */
KERNEL void convolve(int8_t *out, const int8_t *in, const int8_t *weights, const int32_t *bias,
                     int size, int window, int in_channels, int out_channels) {
  int padding = window / 2;
  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      for (int o = 0; o < out_channels; o++) {
        int sum = 0;
        for (int dy = 0; dy < window; dy++)
          for (int dx = 0; dx < window; dx++) {
            int in_y = y + dy - padding, in_x = x + dx - padding;
            if (in_y < 0 || in_y >= size || in_x < 0 || in_x >= size)
              continue;
            for (int c = 0; c < in_channels; c++)
              sum += in[(in_y * size + in_x) * in_channels + c] *
                     weights[((o * window + dy) * window + dx) * in_channels + c];
          }
        out[(y * size + x) * out_channels + o] = clamp((sum + (bias[o] >> 20)) >> 11, -128, 127);
      }
}
void run(void) { convolve(OUT, IN0, IN1, IN2, 10 * ONE, 3 * ONE, 32 * ONE, 64 * ONE); }
