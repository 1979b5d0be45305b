/* RGB565 to ARGB, one row of 1,920 pixels. */
#include "pixman/pixman-fast-path.c"

#include "driver.h"

void run(void) {
  static pixman_iter_t iterator = {.width = 1920};
  iterator.buffer = OUT, iterator.bits = IN0;
  OPAQUE(fast_fetch_r5g6b5)(&iterator, NULL);
}
