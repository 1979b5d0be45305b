/* Separable seven-tap Wiener filter, 256x8 pixels. */
#include "src/looprestoration_tmpl.c"

#include "driver.h"

void run(void) {
  static const LooprestorationParams taps = {
      .filter = {{3, -7, 15, -22, 15, -7, 3}, {3, -7, 15, 106, 15, -7, 3}}};
  if (FIRST_CALL)
    for (int half = 0; half < 2; half++)
      FILL(pixel, (char *)OUT + half * 16384, 2688, noise);
  OPAQUE(wiener_c)((pixel *)NEXT_HALF + 64, 320, IN0, (pixel *)IN1 + 64, 256, 8, &taps, 15);
}
