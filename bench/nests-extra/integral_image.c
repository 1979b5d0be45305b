#include "bench.h"

/* The output has one more row and column than the input. */
KERNEL void integrate(uint32_t *out, const uint8_t *in, int width, int height) {
  for (int x = 0; x <= width; x++)
    out[x] = 0;
  for (int y = 0; y < height; y++) {
    const uint32_t *above = out + y * (width + 1);
    uint32_t *row = out + (y + 1) * (width + 1), sum = row[0] = 0;
    for (int x = 0; x < width; x++) {
      sum += in[y * width + x];
      row[x + 1] = above[x + 1] + sum;
    }
  }
}
void run(void) { integrate(OUT, IN0, 128 * ONE, 60 * ONE); }
