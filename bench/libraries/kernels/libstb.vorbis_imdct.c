/* Vorbis inverse MDCT of 2,048 floats. The twiddle factors are noise, which avoids libm. */
#include "stb_vorbis.c"
#include <alloca.h>

#include "driver.h"

void run(void) {
  static stb_vorbis decoder;
  static uint16 reversed[256];
  if (FIRST_CALL) {
    FILL(float, IN0, 2560, noise * 0x1p-15f);
    for (int half = 0; half < 2; half++)
      FILL(float, (char *)OUT + half * 16384, 1024, noise);
    compute_bitreverse(2048, reversed);
    decoder.A[0] = IN0, decoder.B[0] = (float *)IN0 + 1024, decoder.C[0] = (float *)IN0 + 2048;
    decoder.bit_reverse[0] = reversed;
  }
  OPAQUE(inverse_mdct)(NEXT_HALF, 2048, &decoder, 0);
}
