/* The decoder's recursive predictor of order 8, 1,024 samples. */
#include "src/libFLAC/lpc.c"

#include "driver.h"

void run(void) {
  static const FLAC__int32 coefficients[32] = {400, -210, 140, -90, 60, -40, 25, -10};
  if (FIRST_CALL)
    FILL(FLAC__int32, IN0, 1024, noise >> 4);
  OPAQUE(FLAC__lpc_restore_signal)(IN0, 1024, coefficients, 8, 10, (FLAC__int32 *)OUT + 32);
}
