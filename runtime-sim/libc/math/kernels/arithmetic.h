/* The operations that the kernels share. Each compiles to one basic block that q7-vectorize
   accepts. Compile with -ffp-contract=off. */
#ifndef Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_ARITHMETIC_H
#define Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

#define KERNEL static inline __attribute__((always_inline, unused))

#define FMA __builtin_elementwise_fma
#define ABS __builtin_elementwise_abs
#define COPYSIGN __builtin_elementwise_copysign
#define TRUNC __builtin_elementwise_trunc
/* Unlike rint, it keeps a reduced argument within its interval in every rounding mode. */
#define ROUND __builtin_elementwise_round
#define FLOAT_INFINITY __builtin_inff()
#define FLOAT_NAN __builtin_nanf("")

enum { FRACTION_BITS = 23, BITS_OF_ONE = 0x3f800000, EXPONENT_MASK = 0x7f800000 };

typedef union {
  float value;
  uint32_t bits;
} float_bits;

KERNEL uint32_t get_bits(float value) { return (float_bits){.value = value}.bits; }
KERNEL float make_from_bits(uint32_t bits) { return (float_bits){.bits = bits}.value; }

/* Both values are evaluated, so no branch remains. */
KERNEL float select_float(bool condition, float if_true, float if_false) {
  return condition ? if_true : if_false;
}

/* These return x if it is a NaN. */
KERNEL float clamp_below(float x, float low) { return select_float(low > x, low, x); }
KERNEL float clamp_above(float x, float high) { return select_float(high < x, high, x); }

KERNEL bool is_finite(float x) { return ABS(x) <= __FLT_MAX__; }

KERNEL bool are_finite(float x, float y) {
  return __builtin_elementwise_max(get_bits(ABS(x)), get_bits(ABS(y))) < EXPONENT_MASK;
}

/* The low 22 bits of the result are those of integer + bias. A cast would be undefined for a NaN.
 */
KERNEL uint32_t convert_to_low_bits(float integer, float bias) {
  return get_bits(integer + (0x1.8p23f + bias));
}

KERNEL float evaluate_terms(const float *coefficients, int count, float x) {
  float sum = coefficients[count - 1];
#pragma clang loop unroll(full)
  for (int index = count - 2; index >= 0; index--)
    sum = FMA(sum, x, coefficients[index]);
  return sum;
}

/* Evaluates the polynomial of the array's coefficients from index first on. */
#define EVALUATE_FROM(first, array, x)                                                             \
  evaluate_terms(array + first, sizeof array / sizeof *array - first, x)
#define EVALUATE(array, x) EVALUATE_FROM(0, array, x)

/* The unevaluated sum high + low. It is normalized if low is at most an ulp of high. */
typedef struct {
  float high, low;
} float_pair;

KERNEL float round_pair(float_pair a) { return a.high + a.low; }

KERNEL float_pair add_to_low(float_pair a, float b) { return (float_pair){a.high, a.low + b}; }

KERNEL float_pair select_pair(bool condition, float_pair if_true, float_pair if_false) {
  return (float_pair){select_float(condition, if_true.high, if_false.high),
                      select_float(condition, if_true.low, if_false.low)};
}

/* Exact if |a| >= |b|, or if a is a multiple of the ulp of b. */
KERNEL float_pair add_ordered(float a, float b) {
  float sum = a + b;
  return (float_pair){sum, (a - sum) + b};
}

KERNEL float_pair add_exactly(float a, float b) {
  float sum = a + b, rounded_b = sum - a;
  return (float_pair){sum, (a - (sum - rounded_b)) + (b - rounded_b)};
}

KERNEL float_pair normalize_pair(float_pair a) { return add_ordered(a.high, a.low); }

KERNEL float_pair multiply_exactly(float a, float b) {
  float product = a * b;
  return (float_pair){product, FMA(a, b, -product)};
}

KERNEL float_pair multiply_pairs(float_pair a, float_pair b) {
  float_pair product = multiply_exactly(a.high, b.high);
  return (float_pair){product.high, FMA(a.low, b.high, FMA(a.high, b.low, product.low))};
}

/* Returns a * b + c. The difference of c and the rounded sum must be exact, as it is for
   |a * b| <= |c| / 2. */
KERNEL float_pair multiply_add(float a, float b, float c) {
  float sum = FMA(a, b, c);
  return (float_pair){sum, FMA(a, b, c - sum)};
}

/* The result has 34 correct bits, of which 17 are in its high part. divisor must be normalized,
   with a magnitude in [2^-125, 2^125]. */
KERNEL float_pair divide_pairs(float_pair dividend, float_pair divisor) {
  /* Negating the exponent and the fraction gives a reciprocal within 5.1%. */
  float reciprocal = make_from_bits(0x7ef31000 - get_bits(divisor.high));
  reciprocal *= FMA(-divisor.high, reciprocal, 2.0f);
  reciprocal *= FMA(-divisor.high, reciprocal, 2.0f);
  float quotient = dividend.high * reciprocal;
  float remainder =
      FMA(-quotient, divisor.high, dividend.high) + FMA(-quotient, divisor.low, dividend.low);
  return (float_pair){quotient, remainder * reciprocal};
}

/* Adding -0 is the identity, so the optimizer drops the low part. */
KERNEL float_pair make_pair(float high) { return (float_pair){high, -0.0f}; }

#endif
