/* Directional enhancement filter with both strengths, 4 blocks of 8x8. */
#include "src/cdef_tmpl.c"
#include "src/tables.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL) {
    for (int half = 0; half < 2; half++)
      FILL(pixel, (char *)OUT + half * 16384, 512, 100 + (noise & 15));
    FILL(pixel, IN0, 512, 100 + (noise >> 4 & 15));
  }
  pixel *pixels = NEXT_HALF, *edges = IN0;
  for (int i = 0; i < 4; i++)
    OPAQUE(cdef_filter_block_8x8_c)(pixels + 8 + 8 * i, 64, IN0, edges + 72, edges + 264, 4, 2,
                                    2 * i + 1, 5, 15);
}
