/* Lossless inverse color transform, 1,920 pixels. */
#include "src/dsp/lossless.c"

#include "driver.h"

void run(void) { OPAQUE(VP8LTransformColorInverse_C)(IN1, IN0, 1920, OUT); }
