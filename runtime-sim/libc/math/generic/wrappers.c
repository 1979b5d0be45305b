/* Replaces those of newlib's wrappers that return a wrong value or set a wrong errno. */
#include "generic.h"

#define WRAP_UNARY(name)                                                                           \
  real SUFFIXED(name)(real x) { return report_errors(KERNEL(name)(x), x, 0); }
#define WRAP_BINARY(name)                                                                          \
  real SUFFIXED(name)(real x, real y) { return report_errors(KERNEL(name)(x, y), x, y); }

#if SELECTED(atanh)
WRAP_UNARY(atanh)
#endif

#if SELECTED(cosh)
WRAP_UNARY(cosh)
#endif

#if SELECTED(fmod)
WRAP_BINARY(fmod)
#endif

#if SELECTED(remainder)
WRAP_BINARY(remainder)
#endif

#if SELECTED(pow)
#ifndef SINGLE_PRECISION /* powf is in ../kernels */
real pow(real x, real y) {
  real result = KERNEL(pow)(x, y);
  if (__builtin_expect(result == 0, false) && x != 0 && isfinite(x) && isfinite(y))
    errno = ERANGE;
  return report_errors(result, x, y);
}
#endif
#endif

#if SELECTED(fdim)
real SUFFIXED(fdim)(real x, real y) { return x <= y ? 0 : report_errors(x - y, x, y); }
#endif

#if SELECTED(j0)
WRAP_UNARY(j0)
#endif

#if SELECTED(j1)
WRAP_UNARY(j1)
#endif

#if SELECTED(y0)
WRAP_UNARY(y0)
#endif

#if SELECTED(y1)
WRAP_UNARY(y1)
#endif

#if SELECTED(jn)
real SUFFIXED(jn)(int order, real x) { return KERNEL(jn)(order, x); }
#endif

#if SELECTED(yn)
real SUFFIXED(yn)(int order, real x) {
  real result = KERNEL(yn)(order, x);
  /* Y(-n, x) = (-1)^n Y(n, x), which the kernel omits at the pole. */
  return report_errors(x == 0 && order < 0 && order % 2 ? -result : result, x, 0);
}
#endif

__attribute__((unused)) static real compute_log_gamma(real x, int *sign) {
  real result = REENTRANT(__ieee754_lgamma)(x, sign);
  if (__builtin_expect(isfinite(result), true))
    return result;
  if (x == 0 && signbit(x))
    *sign = -1;
  return report_errors(result, x, 0);
}

#if SELECTED(lgamma_r)
real REENTRANT(lgamma)(real x, int *sign) { return compute_log_gamma(x, sign); }
#endif

#if SELECTED(lgamma)
real SUFFIXED(lgamma)(real x) { return compute_log_gamma(x, &signgam); }
#endif

/* gamma is the old name of lgamma. */
#if SELECTED(gamma_r)
real REENTRANT(gamma)(real x, int *sign) { return REENTRANT(lgamma)(x, sign); }
#endif

#if SELECTED(gamma)
real SUFFIXED(gamma)(real x) { return SUFFIXED(lgamma)(x); }
#endif
