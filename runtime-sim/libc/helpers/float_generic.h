/* Integer powers, and complex products and quotients that treat infinities as Annex G of the C
   standard says. The includer defines REAL, the three names, and MATH(name) for <math.h>. */
#include <math.h>

REAL POWER(REAL base, int exponent) {
  REAL result = 1;
  for (int rest = exponent; rest; rest /= 2, base *= base)
    if (rest & 1)
      result *= base;
  return exponent < 0 ? 1 / result : result;
}

/* Keeps only the direction of an infinite number. Returns whether it was one. */
static int shrink_infinity(REAL *re, REAL *im) {
  if (!isinf(*re) && !isinf(*im))
    return 0;
  *re = MATH(copysign)(!!isinf(*re), *re);
  *im = MATH(copysign)(!!isinf(*im), *im);
  return 1;
}

static REAL replace_nan_with_zero(REAL part) {
  return isnan(part) ? MATH(copysign)(0, part) : part;
}

_Complex REAL MULTIPLY(REAL a, REAL b, REAL c, REAL d) {
  REAL re = a * c - b * d, im = a * d + b * c;
  if (isnan(re) && isnan(im)) {
    int overflowed = isinf(a * c) || isinf(b * d) || isinf(a * d) || isinf(b * c);
    if (shrink_infinity(&a, &b) + shrink_infinity(&c, &d) + overflowed) {
      a = replace_nan_with_zero(a), b = replace_nan_with_zero(b), c = replace_nan_with_zero(c),
      d = replace_nan_with_zero(d);
      re = INFINITY * (a * c - b * d), im = INFINITY * (a * d + b * c);
    }
  }
  return __builtin_complex(re, im);
}

_Complex REAL DIVIDE(REAL a, REAL b, REAL c, REAL d) {
  /* Scaling the divisor to about 1 keeps its square in range. */
  REAL size = MATH(fmax)(MATH(fabs)(c), MATH(fabs)(d));
  int scale = isfinite(size) && size != 0 ? -MATH(ilogb)(size) : 0;
  c = MATH(scalbn)(c, scale), d = MATH(scalbn)(d, scale);
  REAL norm = c * c + d * d;
  REAL re = MATH(scalbn)((a * c + b * d) / norm, scale);
  REAL im = MATH(scalbn)((b * c - a * d) / norm, scale);
  if (isnan(re) && isnan(im)) {
    if (norm == 0)
      re = MATH(copysign)(INFINITY, c) * a, im = MATH(copysign)(INFINITY, c) * b;
    else if (isfinite(norm) && shrink_infinity(&a, &b))
      re = INFINITY * (a * c + b * d), im = INFINITY * (b * c - a * d);
    else if (isfinite(a) && isfinite(b) && shrink_infinity(&c, &d))
      re = 0 * (a * c + b * d), im = 0 * (b * c - a * d);
  }
  return __builtin_complex(re, im);
}
