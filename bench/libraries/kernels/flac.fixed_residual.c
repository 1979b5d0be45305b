/* Residual of the fixed predictor of order 3, 1,024 samples. */
#include "src/libFLAC/fixed.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL)
    FILL(FLAC__int32, IN0, 1028, noise);
  OPAQUE(FLAC__fixed_compute_residual)((FLAC__int32 *)IN0 + 4, 1024, 3, OUT);
}
