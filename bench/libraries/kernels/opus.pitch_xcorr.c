/* Cross-correlation of 240 samples at 64 lags, in fixed point. */
#include "celt/pitch.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL)
    FILL(opus_val16, IN0, 1024, noise >> 5);
  ((opus_val32 *)OUT)[64] =
      OPAQUE(celt_pitch_xcorr_c)(IN0, (opus_val16 *)IN0 + 512, OUT, 240, 64, 0);
}
