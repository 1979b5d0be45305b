/* ARGB to RGB565, one row of 1,920 pixels. */
#include "pixman/pixman-fast-path.c"

#include "driver.h"

void run(void) {
  static pixman_iter_t iterator = {.width = 1920};
  iterator.buffer = IN0, iterator.bits = OUT;
  OPAQUE(fast_write_back_r5g6b5)(&iterator);
}
