/* Complex FFT of 480 points, in fixed point. */
#include "celt/kiss_fft.c"
#include "celt/modes.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL)
    FILL(opus_val32, IN0, 960, noise * 256);
  OPAQUE(opus_fft_c)(&fft_state48000_960_0, IN0, OUT);
}
