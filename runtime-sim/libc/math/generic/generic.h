/* The files beside this one are compiled once for each SELECTED(name) and each of float and
   double, so that a program links only the functions that it calls. */
#ifndef Q7_RUNTIME_SIM_LIBC_MATH_GENERIC_GENERIC_H
#define Q7_RUNTIME_SIM_LIBC_MATH_GENERIC_GENERIC_H

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>

/* Without SELECT_ONE, as for clang-tidy, every function is compiled. */
#define SELECTED(name) (SELECT_##name || !SELECT_ONE)

#ifdef SINGLE_PRECISION
typedef float real;
#define SUFFIXED(name) name##f
#define REENTRANT(name) name##f_r
#define LIMIT(name) FLT_##name
#else
typedef double real;
#define SUFFIXED(name) name
#define REENTRANT(name) name##_r
#define LIMIT(name) DBL_##name
#endif

/* newlib's function without the wrapper that sets errno. */
#define KERNEL(name) SUFFIXED(__ieee754_##name)
real KERNEL(atanh)(real), KERNEL(cosh)(real), KERNEL(exp)(real), KERNEL(log)(real);
real KERNEL(pow)(real, real), KERNEL(fmod)(real, real), KERNEL(remainder)(real, real);
real KERNEL(hypot)(real, real), KERNEL(sqrt)(real);
real KERNEL(j0)(real), KERNEL(j1)(real), KERNEL(jn)(int, real);
real KERNEL(y0)(real), KERNEL(y1)(real), KERNEL(yn)(int, real);
real REENTRANT(__ieee754_lgamma)(real, int *);

#define ABS(x) __builtin_elementwise_abs((real)(x))
#define COPYSIGN(x, y) __builtin_elementwise_copysign((real)(x), (real)(y))

/* Returns result, a function's value at x and y, and sets errno if it shows a domain error, a pole
   or an overflow. */
static inline real report_errors(real result, real x, real y) {
  if (__builtin_expect(isfinite(result), true) || isnan(x) || isnan(y))
    return result;
  if (isnan(result))
    errno = EDOM;
  else if (isfinite(x) && isfinite(y))
    errno = ERANGE;
  return result;
}

#endif
