/* Average of two predictions, 4 blocks of 32x32. */
#include "src/mc_tmpl.c"

#include "driver.h"

void run(void) {
  if (FIRST_CALL) {
    FILL(int16_t, IN0, 1024, noise & 4095);
    FILL(int16_t, IN1, 1024, noise >> 4 & 4095);
  }
  for (int i = 0; i < 4; i++)
    OPAQUE(avg_c)((pixel *)OUT + 32 * i, 704, IN0, IN1, 32, 32);
}
