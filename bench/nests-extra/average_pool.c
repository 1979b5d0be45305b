#include "bench.h"

/* NHWC; the window and the stride are run-time values. */
KERNEL void pool(uint8_t *restrict out, const uint8_t *in, int size, int channels, int window,
                 int stride) {
  int out_size = (size - window) / stride + 1, count = window * window;
  for (int y = 0; y < out_size; y++)
    for (int x = 0; x < out_size; x++)
      for (int c = 0; c < channels; c++) {
        int sum = 0;
        for (int dy = 0; dy < window; dy++)
          for (int dx = 0; dx < window; dx++)
            sum += in[((y * stride + dy) * size + x * stride + dx) * channels + c];
        out[(y * out_size + x) * channels + c] = (sum + count / 2) / count;
      }
}
void run(void) { pool(OUT, IN0, 21 * ONE, 64 * ONE, 3 * ONE, 2 * ONE); }
