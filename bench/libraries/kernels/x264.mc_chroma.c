/* Bilinear chroma motion compensation, 16 blocks of 8x8 in two planes. */
#include "common/mc.c"

#include "driver.h"

void run(void) {
  for (int i = 0; i < 16; i++)
    OPAQUE(mc_chroma)((pixel *)OUT + 256 * i, (pixel *)OUT + 256 * i + 16, 32, IN0, 704, 5 * i + 1,
                      i + 3, 8, 8);
}
