/* Six-tap half-pixel interpolation, 2 rows of 640 pixels. */
#include "common/mc.c"

#include "driver.h"

void run(void) {
  static int16_t scratch[704];
  if (FIRST_CALL)
    FILL(pixel, IN0, 8 * 704, 96 + (noise & 63));
  pixel *planes = (pixel *)OUT + 64;
  OPAQUE(hpel_filter)(planes, planes + 4096, planes + 8192, (pixel *)IN0 + 2 * 704 + 32, 704, 640,
                      2, scratch);
}
