#include "bench.h"

KERNEL void halve(uint8_t *out, const uint8_t *in, int width, int height) {
  for (int y = 0; y < height / 2; y++) {
    const uint8_t *top = in + 2 * y * width, *bottom = top + width;
    for (int x = 0; x < width / 2; x++)
      *out++ = (uint8_t)((top[2 * x] + top[2 * x + 1] + bottom[2 * x] + bottom[2 * x + 1] + 2) / 4);
  }
}
void run(void) { halve(OUT, IN0, (N >> 3) + 140, 24); }
