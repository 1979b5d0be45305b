/* Errors of the five fixed predictors over 1,024 samples. The integer-only build avoids libm. */
#define FLAC__INTEGER_ONLY_LIBRARY
#include "src/libFLAC/fixed.c"
#include "src/libFLAC/float.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL)
    FILL(FLAC__int32, IN0, 1028, noise >> 2);
  ((uint32_t *)OUT)[5] =
      OPAQUE(FLAC__fixed_compute_best_predictor)((FLAC__int32 *)IN0 + 4, 1024, OUT);
}
