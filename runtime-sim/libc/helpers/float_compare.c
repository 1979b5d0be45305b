/* Comparisons of double. Each result relates to zero as x relates to y. */
#include "runtime-sim/libc/helpers/softfloat.h"

int __unorddf2(double x, double y) {
  return is_nan(DOUBLE, get_double_bits(x)) || is_nan(DOUBLE, get_double_bits(y));
}

INLINE int64_t get_ordering_key(double value) {
  int64_t size = clear_sign(DOUBLE, get_double_bits(value));
  return get_double_bits(value) & get_sign_bit(DOUBLE) ? -size : size;
}

INLINE int compare_doubles(double x, double y, int if_unordered) {
  return __unorddf2(x, y) ? if_unordered
                          : (get_ordering_key(x) > get_ordering_key(y)) -
                                (get_ordering_key(x) < get_ordering_key(y));
}

int __ledf2(double x, double y) { return compare_doubles(x, y, 1); }
int __gedf2(double x, double y) { return compare_doubles(x, y, -1); }

int __eqdf2(double, double) __attribute__((alias("__ledf2")));
int __nedf2(double, double) __attribute__((alias("__ledf2")));
int __ltdf2(double, double) __attribute__((alias("__ledf2")));
int __gtdf2(double, double) __attribute__((alias("__gedf2")));
