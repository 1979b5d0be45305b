/* expf, exp2f, and the functions that build on them. */
#ifndef Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_EXPONENTIAL_H
#define Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_EXPONENTIAL_H

#include "arithmetic.h"
#include "coefficients.h"

static const float_pair ln2 = {0x1.62e43p-1f, -0x1.05c61p-29f};
static const float_pair log2_e = {0x1.715476p0f, 0x1.4ae0cp-26f};

/* Returns x * 2^exponent. Each of two factors is a normal number for |exponent| <= 252. */
KERNEL float scale_by_exponent(float x, float exponent) {
  uint32_t biased = convert_to_low_bits(exponent, 2 * 127), half = biased >> 1;
  return x * make_from_bits(half << FRACTION_BITS) *
         make_from_bits((biased - half) << FRACTION_BITS);
}

/* Replaces the power of an infinite exponent, which must be exact in every rounding mode. */
KERNEL float select_infinite_power(float exponent, float power) {
  return select_float(is_finite(exponent), power, clamp_below(exponent, 0));
}

KERNEL float compute_expf(float x) {
  float clamped = clamp_above(clamp_below(x, -104), 89), exponent = ROUND(clamped * log2_e.high);
  float reduced = FMA(exponent, -ln2.low, FMA(exponent, -ln2.high, clamped));
  float power = FMA(FMA(EVALUATE(exp_coefficients, reduced), reduced, 1.0f), reduced, 1.0f);
  return select_infinite_power(x, scale_by_exponent(power, exponent));
}

/* Beyond these limits, 2^x underflows to zero or overflows. */
KERNEL float clamp_binary_exponent(float x) { return clamp_above(clamp_below(x, -152), 129); }

/* For |x| <= 1/2. */
KERNEL float compute_reduced_exp2(float x) { return FMA(EVALUATE(exp2_coefficients, x), x, 1.0f); }

KERNEL float compute_exp2f(float x) {
  float clamped = clamp_binary_exponent(x), exponent = ROUND(clamped);
  return select_infinite_power(
      x, scale_by_exponent(compute_reduced_exp2(clamped - exponent), exponent));
}

/* Returns (e^x - 1) / 2, for x in [-18, 89]. Halving keeps the scale finite. */
KERNEL float_pair compute_half_expm1(float x) {
  float exponent = ROUND(x * log2_e.high);
  float high = FMA(exponent, -ln2.high, x), low = exponent * -ln2.low, reduced = high + low;
  float tail = FMA(reduced * reduced, EVALUATE(expm1_coefficients, reduced), low);
  float scale = make_from_bits(convert_to_low_bits(exponent, 126) << FRACTION_BITS);
  float_pair offset = add_ordered(scale, -0.5f), sum = multiply_add(scale, high, offset.high);
  return (float_pair){sum.high, FMA(scale, tail, sum.low + offset.low)};
}

KERNEL float compute_expm1f(float x) {
  float result = 2 * round_pair(compute_half_expm1(clamp_above(x, 89)));
  return select_float((ABS(x) >= 0x1p-25f) & (x > -18) & (x <= __FLT_MAX__), result,
                      clamp_below(x, -1));
}

/* tanh(x) = h / (h + 1), where h = (e^2x - 1) / 2. */
KERNEL float compute_tanhf(float x) {
  float magnitude = ABS(x);
  float_pair half = normalize_pair(compute_half_expm1(2 * magnitude));
  float result = round_pair(divide_pairs(half, add_to_low(add_exactly(half.high, 1), half.low)));
  return COPYSIGN(
      select_float((magnitude >= 0x1p-13f) & (magnitude < 9.5f), result, clamp_above(magnitude, 1)),
      x);
}

KERNEL float compute_erff(float x) {
  float magnitude = ABS(x);
  float small = FMA(EVALUATE(erf_coefficients, x * x), magnitude, magnitude);
  float logarithm = EVALUATE(erfc_coefficients, magnitude - 1), exponent = ROUND(logarithm);
  float scale = make_from_bits(convert_to_low_bits(exponent, 127) << FRACTION_BITS);
  float large = FMA(-scale, compute_reduced_exp2(logarithm - exponent), 1.0f);
  return COPYSIGN(select_float(magnitude >= 4, 1, select_float(magnitude >= 1, large, small)), x);
}

#endif
