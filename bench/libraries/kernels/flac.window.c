/* Conversion to float under an analysis window, 1,024 samples. */
#include "src/libFLAC/lpc.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL) {
    FILL(FLAC__int32, IN0, 1024, noise);
    FILL(float, IN1, 1024, index * 0x1p-10f);
  }
  OPAQUE(FLAC__lpc_window_data)(IN0, IN1, OUT, 1024);
}
