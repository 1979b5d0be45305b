/* The logarithms, and powf. */
#ifndef Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_LOGARITHM_H
#define Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_LOGARITHM_H

#include "exponential.h"

enum { BITS_OF_TWO_THIRDS = 0x3f2aaaab, BITS_OF_SQRT_HALF = 0x3f3504f3 };

typedef struct {
  float significand, exponent;
} decomposed_float;

/* The exponent that scales a normal x to [low, 2 * low), where low has the bits low_bits. */
KERNEL int32_t get_exponent(float x, uint32_t low_bits) {
  return (int32_t)(get_bits(x) - low_bits) >> FRACTION_BITS;
}

KERNEL float subtract_exponent(float x, int32_t exponent) {
  return make_from_bits(get_bits(x) - ((uint32_t)exponent << FRACTION_BITS));
}

/* For a positive, finite x. */
KERNEL decomposed_float decompose_float(float x, uint32_t low_bits) {
  bool is_subnormal = x < 0x1p-126f;
  float normal = select_float(is_subnormal, x * 0x1p23f, x);
  int32_t exponent = get_exponent(normal, low_bits);
  return (decomposed_float){subtract_exponent(normal, exponent),
                            select_float(is_subnormal, (float)exponent - 23, (float)exponent)};
}

/* Replaces the logarithm of an x that is not positive and finite. */
KERNEL float select_special_logarithm(float x, float logarithm) {
  float result = select_float(x <= __FLT_MAX__, logarithm, x);
  return select_float(x < 0, FLOAT_NAN, select_float(x == 0, -FLOAT_INFINITY, result));
}

/* Also makes the logarithm of 1 positive, which would be -0 when rounding downward. */
KERNEL float finish_logarithm(float x, float logarithm) {
  return select_special_logarithm(x, select_float(x == 1, 0, logarithm));
}

KERNEL float compute_logf(float x) {
  decomposed_float parts = decompose_float(x, BITS_OF_TWO_THIRDS);
  float reduced = parts.significand - 1;
  float logarithm = FMA(EVALUATE(log_coefficients, reduced), reduced * reduced, reduced);
  return finish_logarithm(x, FMA(parts.exponent, ln2.high, logarithm));
}

KERNEL float compute_log2f(float x) {
  decomposed_float parts = decompose_float(x, BITS_OF_TWO_THIRDS);
  float reduced = parts.significand - 1;
  float_pair sum = multiply_add(reduced, log2_e.high, parts.exponent);
  sum.low = FMA(EVALUATE(log2_coefficients, reduced), reduced * reduced,
                FMA(reduced, log2_e.low, sum.low));
  return finish_logarithm(x, round_pair(sum));
}

KERNEL float compute_log1pf(float x) {
  int32_t exponent = get_exponent(x + 1, BITS_OF_TWO_THIRDS);
  /* reduced = (1 + x) / 2^exponent - 1. The 1 is negligible at the limit of the exponent. */
  float offset = subtract_exponent(1, exponent < 64 ? exponent : 64) - 1;
  float_pair reduced = add_ordered(offset, subtract_exponent(x, exponent));
  float_pair product = multiply_exactly((float)exponent, ln2.high),
             sum = add_ordered(product.high, reduced.high);
  sum.low +=
      FMA((float)exponent, ln2.low, product.low) + FMA(-reduced.low, reduced.high, reduced.low);
  sum.low = FMA(EVALUATE(log_coefficients, reduced.high), reduced.high * reduced.high, sum.low);
  /* Rounding upward, x + 1 can overflow. */
  float argument = select_float(x > 1, x, x + 1);
  return select_float(x == 0, x, select_special_logarithm(argument, round_pair(sum)));
}

/* Returns log2(x) to 32 bits, as the series of atanh((m - 1) / (m + 1)) for the
   significand m. */
KERNEL float_pair compute_extended_log2(float x) {
  const float_pair cubic_coefficient = {0x1.ec709ep-1f, -0x1.e2fe02p-28f}; /* 2 / (3 log(2)) */
  decomposed_float parts = decompose_float(x, BITS_OF_SQRT_HALF);
  float_pair ratio = normalize_pair(
      divide_pairs(make_pair(parts.significand - 1), add_ordered(1, parts.significand)));
  float_pair square = multiply_exactly(ratio.high, ratio.high);
  square.low = FMA(2 * ratio.high, ratio.low, square.low);
  float_pair inner = add_to_low(
      multiply_add(square.high, EVALUATE(atanh_coefficients, square.high), cubic_coefficient.high),
      cubic_coefficient.low);
  float_pair outer = multiply_add(square.high, inner.high, 2 * log2_e.high);
  outer.low += FMA(square.low, inner.high, FMA(square.high, inner.low, 2 * log2_e.low));
  float_pair product = multiply_pairs(ratio, outer);
  return add_to_low(add_ordered(parts.exponent, product.high), product.low);
}

/* The error before the last rounding is below half an ulp, so a representable result is exact. */
KERNEL float compute_extended_exp2(float_pair x) {
  float clamped = clamp_binary_exponent(x.high), exponent = ROUND(clamped);
  float_pair reduced = add_ordered(clamped - exponent, select_float(clamped == x.high, x.low, 0));
  float_pair slope = multiply_add(reduced.high, EVALUATE_FROM(1, exp2_coefficients, reduced.high),
                                  exp2_coefficients[0]);
  float_pair power = multiply_add(reduced.high, slope.high, 1);
  power.low = FMA(reduced.low * ln2.high, power.high, FMA(reduced.high, slope.low, power.low));
  return select_infinite_power(x.high, scale_by_exponent(round_pair(power), exponent));
}

KERNEL bool is_pow_domain_error(float x, float y) {
  return (x < 0) & (x >= -__FLT_MAX__) & (TRUNC(ABS(y)) < ABS(y));
}

KERNEL float compute_powf(float x, float y) {
  bool is_odd = FMA(TRUNC(0.5f * ABS(y)), -2.0f, ABS(y)) == 1;
  float sign = select_float(is_pow_domain_error(x, y), FLOAT_NAN,
                            select_float(is_odd & (get_bits(x) >> 31), -1, 1));
  /* Where the result is 1 although an argument is infinite or a NaN, compute 1^0. */
  bool is_one = (x == 1) | (y == 0) | ((x == -1) & (ABS(y) == FLOAT_INFINITY));
  float base = select_float(is_one, 1, ABS(x)), exponent = select_float(is_one, 0, y);
  float_pair logarithm = compute_extended_log2(base);
  float_pair product = multiply_exactly(exponent, select_special_logarithm(base, logarithm.high));
  product.low = FMA(exponent, logarithm.low, product.low);
  return sign * compute_extended_exp2(product);
}

#endif
