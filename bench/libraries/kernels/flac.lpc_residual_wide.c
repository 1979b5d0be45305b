/* Residual of a linear predictor of order 8 with 64-bit sums, 1,024 samples of 24 bits. */
#include "src/libFLAC/lpc.c"

#include "driver.h"

void run(void) {
  static const FLAC__int32 coefficients[32] = {1850, -1210, 640, -330, 170, -90, 45, -20};
  if (FIRST_CALL)
    FILL(FLAC__int32, IN0, 1056, noise * 256);
  OPAQUE(FLAC__lpc_compute_residual_from_qlp_coefficients_wide)((FLAC__int32 *)IN0 + 32, 1024,
                                                                coefficients, 8, 10, OUT);
}
