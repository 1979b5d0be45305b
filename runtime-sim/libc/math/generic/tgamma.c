/* Replaces newlib's tgamma, exp(lgamma(x)), whose error grows with the result's exponent. */
#include "generic.h"

#if SELECTED(tgamma)
enum {
  IS_FLOAT = sizeof(real) == sizeof(float),
  /* Every factorial that the type represents exactly has a smaller argument. */
  RECURRENCE_LIMIT = IS_FLOAT ? 15 : 24,
  /* Beyond this magnitude the result overflows or underflows. */
  RANGE_LIMIT = IS_FLOAT ? 50 : 200
};

/* Applies gamma(x + 1) = x gamma(x) until lgamma is small, so that exp does not amplify its error.
 */
static real compute_by_recurrence(real x) {
  real product = 1;
  bool is_divisor = x < 1;
  while (x > 2)
    product *= --x;
  while (x < 1)
    product *= x++;
  int sign;
  real reduced = KERNEL(exp)(REENTRANT(__ieee754_lgamma)(x, &sign));
  return is_divisor ? reduced / product : reduced * product;
}

/* Stirling's series, with the reflection formula for negative x. */
static real compute_by_series(real x) {
  real magnitude = ABS(x) < RANGE_LIMIT ? ABS(x) : RANGE_LIMIT;
  real inverse = 1 / magnitude, square = inverse * inverse;
  real series = (real)(-1. / 1680) + square * (real)(1. / 1188);
  series = (real)(-1. / 360) + square * ((real)(1. / 1260) + square * series);
  series = inverse * ((real)(1. / 12) + square * series);
  /* gamma(magnitude) = factor * root * root, whose factors do not overflow. */
  real root = KERNEL(pow)(magnitude, magnitude / 2 - (real)0.25);
  real factor = (real)2.5066282746310005024 * KERNEL(exp)(-magnitude); /* sqrt(2 pi) */
  factor += factor * SUFFIXED(expm1)(series);
  if (x > 0)
    return factor * root * root;
  real nearest = SUFFIXED(round)(x), sine = SUFFIXED(sin)((real)M_PI * (x - nearest));
  if ((long long)nearest % 2)
    sine = -sine;
  return (real)M_PI / (sine * magnitude * factor * root) / root;
}

real SUFFIXED(tgamma)(real x) {
  if (x < 0 && x == SUFFIXED(floor)(x))
    return report_errors(NAN, x, 0);
  if (!isfinite(x))
    return x + x;
  real result = ABS(x) < RECURRENCE_LIMIT ? compute_by_recurrence(x) : compute_by_series(x);
  if (result == 0)
    errno = ERANGE;
  return report_errors(result, x, 0);
}
#endif
