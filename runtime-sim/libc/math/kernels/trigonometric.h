/* sinf, cosf and tanf, and the conversion to polar coordinates. */
#ifndef Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_TRIGONOMETRIC_H
#define Q7_RUNTIME_SIM_LIBC_MATH_KERNELS_TRIGONOMETRIC_H

#include "arithmetic.h"
#include "coefficients.h"

typedef struct {
  float_pair sine, cosine; /* of the argument minus quadrant * pi / 2; not normalized */
  uint32_t quadrant;       /* modulo 4 */
} reduced_angle;

/* Payne and Hanek's reduction, for any finite magnitude: the table omits the bits of 2 / pi whose
   product with it is a multiple of 4. Every step before the last sum is exact. */
KERNEL reduced_angle reduce_angle(float magnitude) {
  uint32_t exponent_group = get_bits(magnitude) >> 26,
           index = (exponent_group > 16 ? exponent_group : 16) & 15;
  float scaled = make_from_bits(get_bits(magnitude) - (index << 26));
  float first =
      FMA(scaled, two_over_pi_term0[index], -4 * ROUND(scaled * two_over_pi_term0[index] * 0.25f));
  float first_integer = ROUND(first), first_fraction = first - first_integer;
  float_pair second = multiply_exactly(scaled, two_over_pi_term1[index]);
  float second_integer = ROUND(second.high + first_fraction);
  float_pair third = multiply_exactly(scaled, two_over_pi_term2[index]);
  float_pair tail = add_exactly(second.low, third.high);
  float_pair fraction = add_ordered(second.high - second_integer + first_fraction, tail.high);
  fraction.low += tail.low + FMA(scaled, two_over_pi_term3[index], third.low);

  float_pair angle = multiply_pairs(fraction, (float_pair){0x1.921fb6p0f, -0x1.777a5cp-25f});
  float square = angle.high * angle.high;
  float_pair cosine = multiply_add(-0.5f * angle.high, angle.high, 1);
  float_pair sine = {angle.high, FMA(angle.high * square, EVALUATE(sin_coefficients, square),
                                     angle.low * cosine.high)};
  cosine.low = FMA(square * square, EVALUATE(cos_coefficients, square),
                   FMA(-angle.high, angle.low, cosine.low));
  return (reduced_angle){sine, cosine, convert_to_low_bits(first_integer + second_integer, 0)};
}

/* Returns sin(magnitude + quadrant_offset * pi / 2). */
KERNEL float compute_shifted_sine(float magnitude, uint32_t quadrant_offset) {
  reduced_angle angle = reduce_angle(magnitude);
  uint32_t quadrant = angle.quadrant + quadrant_offset;
  float value = select_float(quadrant & 1, round_pair(angle.cosine), round_pair(angle.sine));
  return make_from_bits(get_bits(value) ^ (quadrant >> 1 << 31));
}

/* Returns f(x) for an odd function f with slope 1 at 0, given value = f(|x|). */
KERNEL float extend_odd_function(float x, float value) {
  float result = make_from_bits(get_bits(value) ^ (get_bits(x) & 0x80000000));
  return select_float(ABS(x) < 0x1p-13f, x, select_float(is_finite(x), result, FLOAT_NAN));
}

KERNEL float compute_sinf(float x) {
  return extend_odd_function(x, compute_shifted_sine(ABS(x), 0));
}

KERNEL float compute_cosf(float x) {
  return select_float(is_finite(x), compute_shifted_sine(ABS(x), 1), FLOAT_NAN);
}

KERNEL float compute_tanf(float x) {
  reduced_angle angle = reduce_angle(ABS(x));
  float_pair sine = normalize_pair(angle.sine), cosine = normalize_pair(angle.cosine);
  bool is_odd = angle.quadrant & 1;
  float value = round_pair(
      divide_pairs(select_pair(is_odd, cosine, sine), select_pair(is_odd, sine, cosine)));
  return extend_odd_function(x, select_float(is_odd, -value, value));
}

typedef struct {
  float larger, smaller; /* the magnitudes, divided by scale */
  float scale;
} scaled_point;

/* Scales the larger magnitude to [2^-23, 2^33), unless it is 0 or infinite. A NaN is the larger. */
KERNEL scaled_point scale_point(float x, float y) {
  uint32_t x_bits = get_bits(ABS(x)), y_bits = get_bits(ABS(y));
  uint32_t larger = __builtin_elementwise_max(x_bits, y_bits),
           smaller = __builtin_elementwise_min(x_bits, y_bits);
  uint32_t scale = __builtin_elementwise_max(larger & EXPONENT_MASK, 33U << FRACTION_BITS) -
                   (32U << FRACTION_BITS);
  float inverse = make_from_bits(2U * BITS_OF_ONE - scale);
  return (scaled_point){make_from_bits(larger) * inverse, make_from_bits(smaller) * inverse,
                        make_from_bits(scale)};
}

KERNEL float compute_hypotf(float x, float y) {
  scaled_point point = scale_point(x, y);
  float_pair larger = multiply_exactly(point.larger, point.larger),
             smaller = multiply_exactly(point.smaller, point.smaller);
  float_pair sum = add_to_low(add_ordered(larger.high, smaller.high), larger.low + smaller.low);
  /* Halving and negating the exponent and the fraction gives 1 / sqrt within 3.5%. */
  float inverse = make_from_bits(0x5f376000 - (get_bits(sum.high) >> 1)), half = 0.5f * sum.high;
  inverse *= FMA(-half * inverse, inverse, 1.5f);
  inverse *= FMA(-half * inverse, inverse, 1.5f);
  float root = sum.high * inverse;
  root = FMA(FMA(-root, root, sum.high) + sum.low, 0.5f * inverse, root);
  return select_float((ABS(x) == FLOAT_INFINITY) | (ABS(y) == FLOAT_INFINITY), FLOAT_INFINITY,
                      ABS(root) * point.scale);
}

KERNEL float compute_atan2f(float y, float x) {
  /* Its high part has 21 bits, so that multiples up to 4 are exact. */
  const float_pair quarter_pi = {0x1.921fbp-1f, 0x1.5110b4p-23f};
  scaled_point point = scale_point(x, y);
  bool is_infinite = point.larger == FLOAT_INFINITY;
  float larger = select_float(is_infinite | (point.larger == 0), 1, point.larger);
  float smaller =
      select_float(is_infinite, select_float(point.smaller == FLOAT_INFINITY, 1, 0), point.smaller);

  /* The result is multiple * pi / 4 + atan(ratio), with |ratio| <= 1/2. */
  bool is_near_diagonal = 2 * smaller > larger, is_steep = ABS(y) > ABS(x),
       is_left = get_bits(x) >> 31;
  float multiple = select_float(is_near_diagonal, 1, select_float(is_steep, 2, 0));
  multiple = select_float(is_left, 4 - multiple, multiple);
  float dividend = select_float(is_near_diagonal, smaller - larger, smaller);
  float_pair ratio =
      normalize_pair(divide_pairs(make_pair(select_float(is_steep != is_left, -dividend, dividend)),
                                  add_ordered(larger, select_float(is_near_diagonal, smaller, 0))));
  float square = ratio.high * ratio.high;
  float tail =
      FMA(square, FMA(ratio.high, EVALUATE(atan_coefficients, square), -ratio.low), ratio.low);
  float_pair sum = add_ordered(multiple * quarter_pi.high, ratio.high);
  return COPYSIGN(round_pair(add_to_low(sum, FMA(multiple, quarter_pi.low, tail))), y);
}

KERNEL float compute_atanf(float x) { return compute_atan2f(x, 1); }

#endif
