// Every kind of value, as a result, a named argument and a variadic one, after 0 to 7 integers.
// RUN: %clang -O0 %s -o %t && %sim %t | FileCheck %s
// RUN: %clang -O2 %s -o %t && %sim %t | FileCheck %s
// CHECK: 28 9 8 10 65 16.5 17

#include "../../runtime-sim/libc/Inputs/check.h"
#include <assert.h>
#include <stdarg.h>
#include <string.h>

#define BYTES(count, alignment)                                                                    \
  struct {                                                                                         \
    _Alignas(alignment) char bytes[count];                                                         \
  }
typedef BYTES(1, 1) one;
typedef BYTES(7, 1) seven;
typedef BYTES(12, 4) three_words;
typedef BYTES(16, 8) two_pairs;
typedef BYTES(16, 16) aligned16;
typedef BYTES(24, 8) three_pairs;
typedef BYTES(26, 2) too_large;
typedef BYTES(64, 64) aligned64;
typedef _Complex float complex_float;
typedef _Complex double complex_double;
typedef short small_vector __attribute__((vector_size(8)));
typedef short full_vector __attribute__((vector_size(64)));
typedef short vector_pair __attribute__((vector_size(128)));
typedef _Bool mask __attribute__((ext_vector_type(64)));

static void fill(void *object, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)object)[i] = (char)(draw_random_bits() & 0x7b); /* never a NaN */
}

#define SAME(a, b) assert(memcmp(&(a), &(b), sizeof(a)) == 0)

/* Weak, so that the optimizer must keep to the convention. */
#define DEFINE(T)                                                                                  \
  static T sent_##T[3];                                                                            \
  __attribute__((weak)) T named_##T(int a, T first, int b, T second, int c, T third, float d) {    \
    assert(a == 1 && b == 2 && c == 3 && d == 4);                                                  \
    SAME(first, sent_##T[0]), SAME(third, sent_##T[2]);                                            \
    memset(&first, 0, sizeof(T));                                                                  \
    return second;                                                                                 \
  }                                                                                                \
  __attribute__((weak)) void variadic_##T(int before, ...) {                                       \
    va_list list, copy;                                                                            \
    va_start(list, before);                                                                        \
    for (int i = 1; i <= before; i++)                                                              \
      assert(va_arg(list, int) == i);                                                              \
    va_copy(copy, list);                                                                           \
    T first = va_arg(list, T);                                                                     \
    assert(va_arg(list, int) == 9);                                                                \
    T second = va_arg(list, T), again = va_arg(copy, T);                                           \
    SAME(first, sent_##T[0]), SAME(second, sent_##T[1]), SAME(again, sent_##T[0]);                 \
    va_end(copy), va_end(list);                                                                    \
  }                                                                                                \
  static void check_##T(void) {                                                                    \
    T *v = sent_##T;                                                                               \
    fill(v, sizeof sent_##T);                                                                      \
    T result = named_##T(1, v[0], 2, v[1], 3, v[2], 4);                                            \
    SAME(result, v[1]);                                                                            \
    variadic_##T(0, v[0], 9, v[1]);                                                                \
    variadic_##T(1, 1, v[0], 9, v[1]);                                                             \
    variadic_##T(2, 1, 2, v[0], 9, v[1]);                                                          \
    variadic_##T(4, 1, 2, 3, 4, v[0], 9, v[1]);                                                    \
    variadic_##T(5, 1, 2, 3, 4, 5, v[0], 9, v[1]);                                                 \
    variadic_##T(6, 1, 2, 3, 4, 5, 6, v[0], 9, v[1]);                                              \
  }

#define TYPES(X)                                                                                   \
  X(int64_t)                                                                                       \
  X(double)                                                                                        \
  X(_Float16) X(one) X(seven) X(three_words) X(two_pairs) X(aligned16) X(three_pairs) X(too_large) \
      X(aligned64) X(complex_float) X(complex_double) X(small_vector) X(full_vector)               \
          X(vector_pair) X(mask)
TYPES(DEFINE)

/* More named arguments than either register file holds. */
__attribute__((weak)) void crowded(float a, float b, float c, float d, float e, float f, float g,
                                   full_vector h, float i, full_vector j, int k, int64_t l, int m,
                                   int64_t n, int o, ...) {
  va_list list;
  va_start(list, o);
  double p = va_arg(list, double);
  printf("%g %g %d %d %d %g %d\n", a + b + c + d + e + f + g, i, h[1], j[2],
         (int)(k + l + m + n + o), p, va_arg(list, int));
  va_end(list);
}

int main(void) {
#define CALL(T) check_##T();
  TYPES(CALL)
  crowded(1, 2, 3, 4, 5, 6, 7, (full_vector){0, 8}, 9, (full_vector){0, 0, 10}, 11, 12, 13, 14, 15,
          16.5, 17);
}
