/* Defines a function of libm from its kernel. CMake writes one source file for each row of
   functions.def, so that a program links only the functions that it calls. */
#ifndef Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_LIBRARY_H
#define Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_LIBRARY_H

#include "kernels.h"
#include <errno.h>
#include <math.h>

#define RETURN_WITH_ERRNO(name, call, y)                                                           \
  float result = call;                                                                             \
  if (__builtin_expect(is_##name##_domain_error(result, x, y), false))                             \
    errno = EDOM;                                                                                  \
  if (__builtin_expect(is_##name##_range_error(result, x, y), false))                              \
    errno = ERANGE;                                                                                \
  return result

#define DEFINE_UNARY(name)                                                                         \
  float name(float x) { RETURN_WITH_ERRNO(name, compute_##name(x), 0); }
#define DEFINE_BINARY(name)                                                                        \
  float name(float x, float y) { RETURN_WITH_ERRNO(name, compute_##name(x, y), y); }

#endif
