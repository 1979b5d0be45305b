/* Porter-Duff OVER of 640 ARGB pixels with a mask for each component, as for subpixel text. */
#include "pixman/pixman-combine32.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL)
    for (int half = 0; half < 2; half++)
      FILL(int16_t, (char *)OUT + half * 16384, 1280, noise);
  OPAQUE(combine_over_ca)(NULL, PIXMAN_OP_OVER, NEXT_HALF, IN0, IN1, 640);
}
