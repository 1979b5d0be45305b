/* Arithmetic on double, and division of float. */
#include "runtime-sim/libc/helpers/divide.h"
#include "runtime-sim/libc/helpers/softfloat.h"

static uint64_t add_special_values(uint64_t larger, uint64_t smaller) {
  if (is_nan(DOUBLE, larger))
    return propagate_nan(DOUBLE, larger, smaller);
  if ((larger ^ smaller) == get_sign_bit(DOUBLE))
    return is_zero(DOUBLE, larger) ? 0 : get_default_nan(DOUBLE);
  return larger;
}

double __adddf3(double x, double y) {
  uint64_t a = get_double_bits(x), b = get_double_bits(y);
  bool swap = clear_sign(DOUBLE, a) < clear_sign(DOUBLE, b);
  uint64_t larger = swap ? b : a, smaller = swap ? a : b;
  if (__builtin_expect(is_zero(DOUBLE, smaller) ||
                           get_exponent_field(DOUBLE, larger) > 2 * get_bias(DOUBLE),
                       false))
    return make_double(add_special_values(larger, smaller));

  unpacked p = unpack_number(DOUBLE, larger), q = unpack_number(DOUBLE, smaller);
  uint64_t sum = p.significand >> 1;
  uint64_t aligned = shift_right_sticky(q.significand, p.exponent - q.exponent + 1);
  sum = p.negative == q.negative ? sum + aligned : sum - aligned;
  return make_double(sum ? round_and_pack(DOUBLE, normalize_number(p.negative, p.exponent + 1, sum))
                         : 0);
}

double __subdf3(double x, double y) { return __adddf3(x, -y); }

/* Rounds a value whose leading bit is bit 63 or bit 62. */
INLINE uint64_t round_nearly_normal(format f, bool negative, int exponent, uint64_t significand) {
  bool low = !(significand >> 63);
  return round_and_pack(f,
                        (unpacked){negative, exponent - low, low ? 2 * significand : significand});
}

/* The product or quotient of operands that are not both ordinary numbers. */
INLINE uint64_t multiply_special_values(format f, uint64_t a, uint64_t b, bool to_zero,
                                        bool to_infinity) {
  if (is_nan(f, a) || is_nan(f, b))
    return propagate_nan(f, a, b);
  if (to_zero && to_infinity)
    return get_default_nan(f);
  return ((a ^ b) & get_sign_bit(f)) | (to_infinity ? get_infinity_bits(f) : 0);
}

double __muldf3(double x, double y) {
  uint64_t a = get_double_bits(x), b = get_double_bits(y);
  if (__builtin_expect(is_special(DOUBLE, a) || is_special(DOUBLE, b), false))
    return make_double(multiply_special_values(DOUBLE, a, b,
                                               is_zero(DOUBLE, a) || is_zero(DOUBLE, b),
                                               is_infinite(DOUBLE, a) || is_infinite(DOUBLE, b)));
  unpacked p = unpack_number(DOUBLE, a), q = unpack_number(DOUBLE, b);
  uint64_t low, high = multiply_wide(p.significand, q.significand, &low);
  return make_double(round_nearly_normal(DOUBLE, p.negative != q.negative,
                                         p.exponent + q.exponent + 1, high | (low != 0)));
}

enum { DIGIT_BITS = 29 };

/* The next DIGIT_BITS of a quotient. The divisor has 53 bits, and *rest is below twice that. */
INLINE uint64_t compute_quotient_digit(uint64_t *rest, uint64_t divisor) {
  uint32_t digit = divide_64_by_32(*rest << (DIGIT_BITS - 21), divisor >> 21);
  int64_t left = (int64_t)((*rest << DIGIT_BITS) - digit * divisor);
  *rest = left < 0 ? left + divisor : (uint64_t)left;
  return digit - (left < 0);
}

INLINE uint64_t divide_floats(format f, uint64_t a, uint64_t b) {
  if (__builtin_expect(is_special(f, a) || is_special(f, b), false))
    return multiply_special_values(f, a, b, is_zero(f, a) || is_infinite(f, b),
                                   is_infinite(f, a) || is_zero(f, b));
  unpacked p = unpack_number(f, a), q = unpack_number(f, b);
  uint64_t rest = p.significand >> 11, divisor = q.significand >> 11;
  uint64_t quotient = compute_quotient_digit(&rest, divisor) << (63 - DIGIT_BITS);
  if (f.fraction_bits > DIGIT_BITS)
    quotient |= compute_quotient_digit(&rest, divisor) << (63 - 2 * DIGIT_BITS);
  return round_nearly_normal(f, p.negative != q.negative, p.exponent - q.exponent,
                             quotient | (rest != 0));
}

double __divdf3(double x, double y) {
  return make_double(divide_floats(DOUBLE, get_double_bits(x), get_double_bits(y)));
}

float __divsf3(float x, float y) {
  return make_float(divide_floats(SINGLE, get_float_bits(x), get_float_bits(y)));
}
