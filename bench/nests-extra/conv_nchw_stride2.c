#include "bench.h"

/* NCHW input, OIHW weights, a 3x3 window with stride 2, no padding. */
KERNEL void convolve(uint8_t *restrict out, const uint8_t *in, const int8_t *weights,
                     int in_channels, int out_channels, int height, int width) {
  int out_height = (height - 1) / 2, out_width = (width - 1) / 2;
  for (int o = 0; o < out_channels; o++)
    for (int y = 0; y < out_height; y++)
      for (int x = 0; x < out_width; x++) {
        int sum = 0;
        for (int c = 0; c < in_channels; c++)
          for (int dy = 0; dy < 3; dy++)
            for (int dx = 0; dx < 3; dx++)
              sum += in[(c * height + 2 * y + dy) * width + 2 * x + dx] *
                     weights[((o * in_channels + c) * 3 + dy) * 3 + dx];
        out[(o * out_height + y) * out_width + x] = clamp(sum >> 10, 0, 255);
      }
}
void run(void) { convolve(OUT, IN0, IN1, 8 * ONE, 16 * ONE, 25 * ONE, 129 * ONE); }
