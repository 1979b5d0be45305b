/* Replaces newlib's cbrtf, which is inexact for some perfect cubes. */
#include "runtime-sim/libc/helpers/softfloat.h"
#include <math.h>

float cbrtf(float x) {
  if (x == 0 || !isfinite(x))
    return x + x;
  /* Scaling keeps the residual normal. */
  float magnitude = __builtin_fabsf(x);
  bool is_tiny = magnitude < 0x1p-64f;
  magnitude *= is_tiny ? 0x1p96f : 1;
  /* magnitude^(-1/3): 4 bits from the exponent, then two steps of third order. */
  float inverse = make_float(0x54a21d2a - get_float_bits(magnitude) / 3);
  for (int step = 0; step < 2; step++) {
    float error = 1 - (magnitude * inverse) * (inverse * inverse);
    inverse += inverse * error * (1.f / 3 + 2.f / 9 * error);
  }
  /* One step of Newton's method, with a nearly exact residual. */
  float root = magnitude * inverse * inverse, square = root * root;
  float residual = __builtin_elementwise_fma(square, root, -magnitude) +
                   __builtin_elementwise_fma(root, root, -square) * root;
  root -= residual * (inverse * inverse * (1.f / 3));
  return __builtin_copysignf(root * (is_tiny ? 0x1p-32f : 1), x);
}
