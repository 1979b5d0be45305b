/* VP8 macroblock edge filter, 16 horizontal edges of 16 pixels. */
#include "src/dsp/dec.c"
#include "src/dsp/dec_clip_tables.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL)
    for (int half = 0; half < 2; half++)
      FILL(uint8_t, (char *)OUT + half * 16384, 2048, 100 + (noise & 15));
  uint8_t *pixels = NEXT_HALF;
  for (int i = 0; i < 16; i++)
    OPAQUE(VFilter16_C)(pixels + 4 * 256 + 16 * i, 256, 40, 13, 8);
}
