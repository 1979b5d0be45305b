/* Conversions that involve double or a 64-bit integer. Out-of-range values saturate, as they do
   in the instructions for float. */
#include "runtime-sim/libc/helpers/softfloat.h"

INLINE uint64_t convert_format(format to, format from, uint64_t bits) {
  if (!is_special(from, bits))
    return round_and_pack(to, unpack_number(from, bits));
  uint64_t sign = make_signed_zero(to, bits & get_sign_bit(from));
  if (is_nan(from, bits))
    return sign | get_default_nan(to) |
           bits << (64 - from.fraction_bits) >> (64 - to.fraction_bits);
  return is_zero(from, bits) ? sign : sign | get_infinity_bits(to);
}

INLINE uint64_t convert_from_magnitude(format f, bool negative, uint64_t magnitude) {
  return magnitude ? round_and_pack(f, normalize_number(negative, 63, magnitude)) : 0;
}

INLINE uint64_t convert_from_signed(format f, int64_t value) {
  return convert_from_magnitude(f, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

/* The integer part of the magnitude, if that is below 2^width; if not, limit. */
INLINE uint64_t convert_to_magnitude(format f, uint64_t bits, int width, uint64_t limit) {
  int exponent = get_exponent_field(f, bits) - get_bias(f);
  if (exponent < 0)
    return 0;
  return exponent < width ? unpack_number(f, bits).significand >> (63 - exponent) : limit;
}

INLINE uint64_t convert_to_unsigned(format f, uint64_t bits, int width) {
  return bits & get_sign_bit(f) ? 0 : convert_to_magnitude(f, bits, width, UINT64_MAX);
}

INLINE int64_t convert_to_signed(format f, uint64_t bits, int width) {
  bool negative = bits & get_sign_bit(f);
  uint64_t magnitude = convert_to_magnitude(f, bits, width - 1, (1ULL << (width - 1)) - !negative);
  return negative ? -magnitude : magnitude;
}

INLINE _Float16 make_half(uint16_t bits) { return __builtin_bit_cast(_Float16, bits); }

double __extendsfdf2(float x) {
  return make_double(convert_format(DOUBLE, SINGLE, get_float_bits(x)));
}
double __extendhfdf2(_Float16 x) {
  return make_double(convert_format(DOUBLE, HALF, __builtin_bit_cast(uint16_t, x)));
}
float __truncdfsf2(double x) {
  return make_float(convert_format(SINGLE, DOUBLE, get_double_bits(x)));
}
_Float16 __truncdfhf2(double x) {
  return make_half(convert_format(HALF, DOUBLE, get_double_bits(x)));
}

double __floatsidf(int32_t n) { return make_double(convert_from_signed(DOUBLE, n)); }
double __floatdidf(int64_t n) { return make_double(convert_from_signed(DOUBLE, n)); }
float __floatdisf(int64_t n) { return make_float(convert_from_signed(SINGLE, n)); }
_Float16 __floatdihf(int64_t n) { return make_half(convert_from_signed(HALF, n)); }
double __floatunsidf(uint32_t n) { return make_double(convert_from_magnitude(DOUBLE, false, n)); }
double __floatundidf(uint64_t n) { return make_double(convert_from_magnitude(DOUBLE, false, n)); }
float __floatundisf(uint64_t n) { return make_float(convert_from_magnitude(SINGLE, false, n)); }
_Float16 __floatundihf(uint64_t n) { return make_half(convert_from_magnitude(HALF, false, n)); }

int32_t __fixdfsi(double x) { return convert_to_signed(DOUBLE, get_double_bits(x), 32); }
int64_t __fixdfdi(double x) { return convert_to_signed(DOUBLE, get_double_bits(x), 64); }
int64_t __fixsfdi(float x) { return convert_to_signed(SINGLE, get_float_bits(x), 64); }
int64_t __fixhfdi(_Float16 x) { return __fixsfdi(x); }
uint32_t __fixunsdfsi(double x) { return convert_to_unsigned(DOUBLE, get_double_bits(x), 32); }
uint64_t __fixunsdfdi(double x) { return convert_to_unsigned(DOUBLE, get_double_bits(x), 64); }
uint64_t __fixunssfdi(float x) { return convert_to_unsigned(SINGLE, get_float_bits(x), 64); }
uint64_t __fixunshfdi(_Float16 x) { return __fixunssfdi(x); }
