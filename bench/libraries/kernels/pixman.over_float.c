/* Porter-Duff OVER of 640 pixels of four floats. */
#include "pixman/pixman-combine-float.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL) {
    FILL(float, IN0, 2560, (noise & 255) * 0x1p-8f);
    for (int half = 0; half < 2; half++)
      FILL(float, (char *)OUT + half * 16384, 2560, (noise >> 8 & 255) * 0x1p-8f);
  }
  OPAQUE(combine_over_u_float)(NULL, PIXMAN_OP_OVER, NEXT_HALF, IN0, NULL, 640);
}
