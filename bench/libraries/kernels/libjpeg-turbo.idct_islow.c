/* Dequantization and accurate inverse DCT, 16 blocks of 8x8. */
#include "jidctint.c"

#include "driver.h"

void run(void) {
  static struct jpeg_decompress_struct decoder;
  static jpeg_component_info component;
  static JSAMPLE limits[5 * 256 + 128];
  static ISLOW_MULT_TYPE steps[64];
  static JSAMPROW rows[8];
  if (FIRST_CALL) {
    FILL(JSAMPLE, limits, 5 * 256 + 128,
         index < 896 ? clamp(index - 256, 0, 255) : clamp(index - 1280, 0, 255));
    FILL(ISLOW_MULT_TYPE, steps, 64, 8 + index / 4);
    FILL(JCOEF, IN0, 1024, SPARSE_COEFFICIENT(11));
    FILL(JSAMPROW, rows, 8, (JSAMPLE *)OUT + 128 * index);
    decoder.sample_range_limit = limits + 256, component.dct_table = steps;
  }
  for (int i = 0; i < 16; i++)
    OPAQUE(jpeg_idct_islow)(&decoder, &component, (JCOEF *)IN0 + 64 * i, rows, 8 * i);
}
