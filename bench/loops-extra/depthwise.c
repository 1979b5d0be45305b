#include "bench.h"

/* A 3x3 depthwise convolution of one row, channels innermost. */
KERNEL void depthwise(int8_t *restrict out, const int8_t *in, const int8_t *weights,
                      const int16_t *bias, int width, int channels) {
  for (int x = 0; x < width - 2; x++)
    for (int c = 0; c < channels; c++) {
      int sum = bias[c];
      for (int ky = 0; ky < 3; ky++)
        for (int kx = 0; kx < 3; kx++)
          sum += in[(ky * width + x + kx) * channels + c] * weights[(ky * 3 + kx) * channels + c];
      out[x * channels + c] = (int8_t)clamp((sum + 256) >> 9, 0, 127);
    }
}
void run(void) { depthwise(OUT, IN0, IN1, IN2, 34, (N >> 6) + 34); }
