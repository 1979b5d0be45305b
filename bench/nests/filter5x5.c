#include "bench.h"

KERNEL void filter(uint8_t *restrict out, const uint8_t *in, const int8_t *taps, int width,
                   int height) {
  for (int y = 0; y < height - 4; y++)
    for (int x = 0; x < width - 4; x++) {
      int sum = 0;
      for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++)
          sum += in[(y + dy) * width + x + dx] * taps[dy * 5 + dx];
      out[y * width + x] = clamp((sum + 128) >> 8, 0, 255);
    }
}
void run(void) { filter(OUT, IN0, IN1, 160 * ONE, 124 * ONE); }
