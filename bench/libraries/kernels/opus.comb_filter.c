/* Pitch pre-filter over 960 samples, 120 of them cross-faded, in fixed point. */
#include "celt/celt.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL) {
    FILL(opus_val32, IN0, 1280, noise * 256);
    FILL(opus_val16, IN1, 120, 273 * index);
  }
  OPAQUE(comb_filter)(OUT, (opus_val32 *)IN0 + 256, 100, 123, 960, 9000, 12000, 0, 1, IN1, 120, 0);
}
