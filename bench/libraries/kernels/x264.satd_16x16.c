/* Sum of absolute Hadamard-transformed differences at 8 candidate positions. */
#include "common/pixel.c"

#include "driver.h"

void run(void) {
  for (int i = 0; i < 8; i++)
    ((int *)OUT)[i] = OPAQUE(x264_pixel_satd_16x16)(IN0, 16, (pixel *)IN1 + 3 * i, 704);
}
