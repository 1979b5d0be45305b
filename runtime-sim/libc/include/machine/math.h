/* The end of <math.h>. */
#ifndef __NO_MATH_ERRNO__

#ifdef __cplusplus
extern "C" {
#endif

int *__errno(void) __attribute__((__const__));

/* Reports EDOM without a call or a branch, so that a loop around it can be vectorized. */
extern __inline__ __attribute__((__gnu_inline__, __always_inline__)) float sqrtf(float __x) {
  int *__error = __errno(), __before = *__error;
  *__error = __x < 0 ? 33 : __before;
  return __builtin_elementwise_sqrt(__x);
}

#ifdef __cplusplus
}
#endif

#endif
