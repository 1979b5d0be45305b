#include "bench.h"

KERNEL void box_blur(uint8_t *restrict out, const uint8_t *in, int width, int height) {
  for (int y = 0; y < height - 2; y++)
    for (int x = 0; x < width - 2; x++) {
      int sum = 0;
      for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
          sum += in[(y + dy) * width + x + dx];
      out[y * width + x] = (uint8_t)((sum + 4) / 9);
    }
}
void run(void) { box_blur(OUT, IN0, (N >> 4) + 70, 14); }
