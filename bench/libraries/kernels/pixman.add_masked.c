/* Saturating ADD of 640 ARGB pixels under a mask. */
#include "pixman/pixman-combine32.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL)
    for (int half = 0; half < 2; half++)
      FILL(int16_t, (char *)OUT + half * 16384, 1280, noise);
  OPAQUE(combine_add_u)(NULL, PIXMAN_OP_ADD, NEXT_HALF, IN0, IN1, 640);
}
