/* Defines compute_NAME, is_NAME_domain_error and is_NAME_range_error for each row of functions.def.
 */
#ifndef Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_KERNELS_H
#define Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_KERNELS_H

#include "exponential.h"
#include "logarithm.h"
#include "trigonometric.h"

#define DEFINE_PREDICATE(name, condition)                                                          \
  KERNEL bool name([[maybe_unused]] float result, [[maybe_unused]] float x,                        \
                   [[maybe_unused]] float y) {                                                     \
    return condition;                                                                              \
  }
#define UNARY(name, domain_error, range_error)                                                     \
  DEFINE_PREDICATE(is_##name##_domain_error, domain_error)                                         \
  DEFINE_PREDICATE(is_##name##_range_error, range_error)
#define BINARY UNARY
#include "functions.def"

#endif
