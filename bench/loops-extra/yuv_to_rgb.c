#include "bench.h"

KERNEL void yuv_to_rgb(uint8_t *restrict rgb, const uint8_t *luma, const uint8_t *blue,
                       const uint8_t *red, int n) {
  for (int i = 0; i < n; i++) {
    int y = 298 * (luma[i] - 16), u = blue[i] - 128, v = red[i] - 128;
    rgb[3 * i] = (uint8_t)clamp((y + 409 * v + 128) >> 8, 0, 255);
    rgb[3 * i + 1] = (uint8_t)clamp((y - 100 * u - 208 * v + 128) >> 8, 0, 255);
    rgb[3 * i + 2] = (uint8_t)clamp((y + 516 * u + 128) >> 8, 0, 255);
  }
}
void run(void) { yuv_to_rgb(OUT, IN0, IN1, IN2, N); }
