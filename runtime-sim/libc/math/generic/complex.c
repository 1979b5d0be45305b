/* Replaces newlib's complex functions, which overflow early, cancel, and ignore the branch cuts and
   special values of C's Annex G. The inverse functions and ctanh use the formulas of W. Kahan's
   "Branch Cuts for Complex Elementary Functions". */
#include "generic.h"
#include <complex.h>

#ifdef SINGLE_PRECISION
typedef float complex complex_real;
#define DEFINE_LONG_DOUBLE(name)
#else
typedef double complex complex_real;
#define DEFINE_LONG_DOUBLE(name)                                                                   \
  __attribute__((weak)) long double complex name##l(long double complex z) { return name(z); }
#endif

/* Starts the definition of a function of z = x + iy. */
#define DEFINE(name)                                                                               \
  static complex_real compute_##name(real x, real y);                                              \
  complex_real SUFFIXED(name)(complex_real z) { return compute_##name(__real__ z, __imag__ z); }   \
  DEFINE_LONG_DOUBLE(name)                                                                         \
  static complex_real compute_##name(real x, real y)

#define HELPER __attribute__((unused)) static
#define MAKE_COMPLEX(x, y) __builtin_complex((real)(x), (real)(y))
#define FMA(x, y, z) SUFFIXED(fma)(x, y, z)

/* exp(x) is finite up to here. */
#define EXP_LIMIT ((real)((LIMIT(MAX_EXP) - 1) * M_LN2))
/* From here on, 1 is negligible beside x. */
#define LARGE (1 / LIMIT(EPSILON))

HELPER complex_real swap_parts(complex_real z) { return MAKE_COMPLEX(__imag__ z, __real__ z); }

/* Returns scale * exp(x) * (a + ib) for x > EXP_LIMIT, where exp(x) alone would overflow. */
HELPER complex_real multiply_by_large_exp(real scale, real x, real a, real b) {
  real root = KERNEL(exp)((x < 3 * EXP_LIMIT ? x : 3 * EXP_LIMIT) / 4);
  return MAKE_COMPLEX(a * root * scale * root * root * root, b * root * scale * root * root * root);
}

/* Returns a cosh(x) + ib sinh(x), from one exponential. */
HELPER complex_real multiply_by_cosh_and_sinh(real x, real a, real b) {
  b *= COPYSIGN(1, x);
  if (ABS(x) > EXP_LIMIT)
    return multiply_by_large_exp((real)0.5, ABS(x), a, b);
  real growth = SUFFIXED(expm1)(ABS(x)), decay = growth / (growth + 1); /* 1 - exp(-|x|) */
  return MAKE_COMPLEX(a * (1 + growth * decay / 2), b * ((growth + decay) / 2));
}

/* Returns log |x + iy|. */
HELPER real compute_log_modulus(real x, real y) {
  real a = ABS(x) < ABS(y) ? ABS(y) : ABS(x), b = ABS(x) < ABS(y) ? ABS(x) : ABS(y);
  if (a > (real)0.7 && a < (real)1.4) {
    real a_squared = a * a, b_squared = b * b;
    real rounding_error = FMA(a, a, -a_squared) + FMA(b, b, -b_squared);
    return SUFFIXED(log1p)(a_squared - 1 + b_squared + rounding_error) / 2;
  }
  if (a > LIMIT(MAX) / 2)
    return KERNEL(log)(KERNEL(hypot)(a / 2, b / 2)) + (real)M_LN2;
  if (a < LIMIT(MIN))
    return KERNEL(log)(KERNEL(hypot)(a * LARGE, b * LARGE)) - (real)((LIMIT(MANT_DIG) - 1) * M_LN2);
  return KERNEL(log)(KERNEL(hypot)(a, b));
}

/* Returns casin(x + iy) or cacos(x + iy), which differ in the real part and a sign. */
HELPER complex_real compute_inverse_sine_or_cosine(real x, real y, bool is_cosine) {
  real angle, magnitude;
  if (ABS(x) > LARGE || ABS(y) > LARGE) {
    angle = is_cosine ? SUFFIXED(atan2)(ABS(y), x) : SUFFIXED(atan2)(x, ABS(y));
    magnitude = compute_log_modulus(x, y) + (real)M_LN2;
  } else if (x == 0) {
    angle = is_cosine ? (real)M_PI_2 : x;
    magnitude = SUFFIXED(asinh)(y);
  } else {
    complex_real p = SUFFIXED(csqrt)(MAKE_COMPLEX(1 - x, ABS(y)));
    complex_real q = SUFFIXED(csqrt)(MAKE_COMPLEX(1 + x, ABS(y)));
    angle = is_cosine ? 2 * SUFFIXED(atan2)(__real__ p, __real__ q)
                      : SUFFIXED(atan2)(x, __real__ p * __real__ q + __imag__ p * __imag__ q);
    magnitude = SUFFIXED(asinh)(__real__ p * __imag__ q + __imag__ p * __real__ q);
  }
  return MAKE_COMPLEX(angle, COPYSIGN(magnitude, is_cosine ? -y : y));
}

#if SELECTED(cexp)
DEFINE(cexp) {
  if (y == 0)
    return MAKE_COMPLEX(KERNEL(exp)(x), y);
  if (isinf(x) && !isfinite(y))
    return x < 0 ? MAKE_COMPLEX(0, COPYSIGN(0, y)) : MAKE_COMPLEX(x, NAN);
  real cosine = SUFFIXED(cos)(y), sine = SUFFIXED(sin)(y);
  if (x > EXP_LIMIT)
    return multiply_by_large_exp(1, x, cosine, sine);
  real modulus = KERNEL(exp)(x);
  return MAKE_COMPLEX(modulus * cosine, modulus * sine);
}
#endif

#if SELECTED(clog)
DEFINE(clog) { return MAKE_COMPLEX(compute_log_modulus(x, y), SUFFIXED(atan2)(y, x)); }
#endif

#if SELECTED(clog10)
DEFINE(clog10) { return SUFFIXED(clog)(MAKE_COMPLEX(x, y)) * (real)M_LOG10E; }
#endif

#if SELECTED(cpow)
complex_real SUFFIXED(cpow)(complex_real base, complex_real exponent) {
  if (exponent == 0)
    return 1;
  real modulus = KERNEL(hypot)(__real__ base, __imag__ base);
  if (__imag__ exponent == 0 && isnormal(modulus)) {
    /* pow is more accurate than exp of a logarithm, and exact for cpow(2, 3). */
    real power = KERNEL(pow)(modulus, __real__ exponent);
    if (isfinite(power))
      return power * SUFFIXED(cexp)(MAKE_COMPLEX(0, __real__ exponent * SUFFIXED(carg)(base)));
  }
  return SUFFIXED(cexp)(exponent * SUFFIXED(clog)(base));
}
#ifndef SINGLE_PRECISION
__attribute__((weak)) long double complex cpowl(long double complex base,
                                                long double complex exponent) {
  return cpow(base, exponent);
}
#endif
#endif

#if SELECTED(csqrt)
DEFINE(csqrt) {
  if (isinf(y))
    return MAKE_COMPLEX(INFINITY, y);
  if (x == 0 && y == 0)
    return MAKE_COMPLEX(0, y);
  /* An even power of two keeps the sum finite and normal. */
  real sum = ABS(x) + ABS(y);
  real scale = sum > LIMIT(MAX) / 4 ? (real)0.5 : sum < 4 * LIMIT(MIN) ? LARGE : 1;
  real a = ABS(x) * (scale * scale), b = y * (scale * scale);
  real larger = KERNEL(sqrt)((a + KERNEL(hypot)(a, b)) / 2) / scale;
  real smaller = ABS(y) / (2 * larger);
  return x < 0 ? MAKE_COMPLEX(smaller, COPYSIGN(larger, y))
               : MAKE_COMPLEX(larger, COPYSIGN(smaller, y));
}
#endif

#if SELECTED(ccosh)
DEFINE(ccosh) {
  if (y == 0)
    return MAKE_COMPLEX(KERNEL(cosh)(x), y * COPYSIGN(1, x));
  if (!isfinite(y))
    return MAKE_COMPLEX(isinf(x) ? INFINITY : NAN, x == 0 ? 0 : NAN);
  return multiply_by_cosh_and_sinh(x, SUFFIXED(cos)(y), SUFFIXED(sin)(y));
}
#endif

#if SELECTED(csinh)
DEFINE(csinh) {
  if (y == 0)
    return MAKE_COMPLEX(SUFFIXED(sinh)(x), y);
  if (!isfinite(y))
    return MAKE_COMPLEX(x == 0 || isinf(x) ? x : NAN, NAN);
  return swap_parts(multiply_by_cosh_and_sinh(x, SUFFIXED(sin)(y), SUFFIXED(cos)(y)));
}
#endif

#if SELECTED(ctanh)
DEFINE(ctanh) {
  if (y == 0)
    return MAKE_COMPLEX(SUFFIXED(tanh)(x), y);
  if (!isfinite(y))
    return isinf(x) ? MAKE_COMPLEX(COPYSIGN(1, x), COPYSIGN(0, y))
                    : MAKE_COMPLEX(x == 0 ? x : NAN, NAN);
  real tangent = SUFFIXED(tan)(y), secant_squared = 1 + tangent * tangent;
  if (ABS(x) > (real)(LIMIT(MANT_DIG) * 0.4)) { /* tanh(x) rounds to 1 or -1 */
    real decay = KERNEL(exp)(-ABS(x));
    return MAKE_COMPLEX(COPYSIGN(1, x), 4 * tangent / secant_squared * decay * decay);
  }
  real sine = SUFFIXED(sinh)(x), cosine = SUFFIXED(sqrt)(1 + sine * sine);
  real denominator = 1 + secant_squared * sine * sine;
  return MAKE_COMPLEX(secant_squared * cosine * sine / denominator, tangent / denominator);
}
#endif

#if SELECTED(catanh)
DEFINE(catanh) {
  real a = ABS(x), b = ABS(y), magnitude, angle;
  if (a > LARGE || b > LARGE) {
    real half_modulus = KERNEL(hypot)(a / 2, b / 2);
    magnitude = isinf(half_modulus) ? 0 : a / half_modulus / 4 / half_modulus;
    angle = isnan(y) || (isnan(x) && !isinf(y)) ? NAN : (real)M_PI_2;
  } else {
    if (a == 0)
      magnitude = 0;
    else if (a == 1 && b < LIMIT(EPSILON)) /* b * b may underflow */
      magnitude = ((real)M_LN2 - KERNEL(log)(b)) / 2;
    else
      magnitude = SUFFIXED(log1p)(4 * a / ((1 - a) * (1 - a) + b * b)) / 4;
    angle = SUFFIXED(atan2)(2 * b, (1 - a) * (1 + a) - b * b) / 2;
  }
  return MAKE_COMPLEX(COPYSIGN(magnitude, x), COPYSIGN(angle, y));
}
#endif

#if SELECTED(casin)
DEFINE(casin) { return compute_inverse_sine_or_cosine(x, y, false); }
#endif

#if SELECTED(cacos)
DEFINE(cacos) { return compute_inverse_sine_or_cosine(x, y, true); }
#endif

#if SELECTED(cacosh)
DEFINE(cacosh) {
  complex_real angle = SUFFIXED(cacos)(MAKE_COMPLEX(x, y));
  return MAKE_COMPLEX(ABS(__imag__ angle), COPYSIGN(__real__ angle, y));
}
#endif

#if SELECTED(ccos)
DEFINE(ccos) { return SUFFIXED(ccosh)(MAKE_COMPLEX(-y, x)); }
#endif

/* For an odd function f that commutes with conjugation, -i f(iz) is f with the parts swapped. */
#if SELECTED(csin)
DEFINE(csin) { return swap_parts(SUFFIXED(csinh)(MAKE_COMPLEX(y, x))); }
#endif

#if SELECTED(ctan)
DEFINE(ctan) { return swap_parts(SUFFIXED(ctanh)(MAKE_COMPLEX(y, x))); }
#endif

#if SELECTED(catan)
DEFINE(catan) { return swap_parts(SUFFIXED(catanh)(MAKE_COMPLEX(y, x))); }
#endif

#if SELECTED(casinh)
DEFINE(casinh) { return swap_parts(SUFFIXED(casin)(MAKE_COMPLEX(y, x))); }
#endif
