/* IEEE 754 numbers as integers, rounded to nearest even in double and by FCR in the other formats.
   Formats are constants, so that each use compiles to the code for one width. */
#ifndef Q7_RUNTIME_SIM_LIBC_HELPERS_SOFTFLOAT_H
#define Q7_RUNTIME_SIM_LIBC_HELPERS_SOFTFLOAT_H

#include <stdbool.h>
#include <stdint.h>
#include <xtensa/tie/xt_ivpn.h>

#define INLINE static inline __attribute__((always_inline))

typedef struct {
  int exponent_bits, fraction_bits;
} format;

#define HALF ((format){5, 10})
#define SINGLE ((format){8, 23})
#define DOUBLE ((format){11, 52})

/* A finite number other than zero: significand * 2^(exponent - 63), with bit 63 of it set. */
typedef struct {
  bool negative;
  int exponent;
  uint64_t significand;
} unpacked;

INLINE uint64_t get_double_bits(double value) { return __builtin_bit_cast(uint64_t, value); }
INLINE double make_double(uint64_t bits) { return __builtin_bit_cast(double, bits); }
INLINE uint32_t get_float_bits(float value) { return __builtin_bit_cast(uint32_t, value); }
INLINE float make_float(uint32_t bits) { return __builtin_bit_cast(float, bits); }

INLINE int get_bias(format f) { return (1 << (f.exponent_bits - 1)) - 1; }
INLINE uint64_t get_sign_bit(format f) { return 1ULL << (f.exponent_bits + f.fraction_bits); }
INLINE uint64_t make_signed_zero(format f, bool negative) { return negative ? get_sign_bit(f) : 0; }
INLINE uint64_t get_infinity_bits(format f) { return get_sign_bit(f) - (1ULL << f.fraction_bits); }
INLINE uint64_t get_default_nan(format f) {
  return get_infinity_bits(f) | 1ULL << (f.fraction_bits - 1);
}
INLINE uint64_t clear_sign(format f, uint64_t bits) { return bits & (get_sign_bit(f) - 1); }
INLINE bool is_nan(format f, uint64_t bits) { return clear_sign(f, bits) > get_infinity_bits(f); }
INLINE bool is_infinite(format f, uint64_t bits) {
  return clear_sign(f, bits) == get_infinity_bits(f);
}
INLINE bool is_zero(format f, uint64_t bits) { return clear_sign(f, bits) == 0; }

INLINE int get_exponent_field(format f, uint64_t bits) {
  return clear_sign(f, bits) >> f.fraction_bits;
}

/* Zero, infinity or NaN. */
INLINE bool is_special(format f, uint64_t bits) {
  return clear_sign(f, bits) - 1 >= get_infinity_bits(f) - 1;
}

/* The result of an operation with a NaN among its operands. */
INLINE uint64_t propagate_nan(format f, uint64_t a, uint64_t b) {
  return (is_nan(f, a) ? a : b) | get_default_nan(f);
}

/* Bits that fall off leave a trace in the lowest bit, which is enough for rounding. */
INLINE uint64_t shift_right_sticky(uint64_t value, unsigned count) {
  return count > 63 ? value != 0 : value >> count | (value << 1 << (63 - count) != 0);
}

INLINE unpacked normalize_number(bool negative, int exponent, uint64_t significand) {
  int shift = __builtin_clzll(significand);
  return (unpacked){negative, exponent - shift, significand << shift};
}

INLINE unpacked unpack_number(format f, uint64_t bits) {
  bool negative = bits & get_sign_bit(f);
  int field = get_exponent_field(f, bits);
  uint64_t fraction = bits << (63 - f.fraction_bits);
  if (__builtin_expect(field == 0, false))
    return normalize_number(negative, 1 - get_bias(f), fraction);
  return (unpacked){negative, field - get_bias(f), fraction | 1ULL << 63};
}

INLINE uint64_t round_and_pack(format f, unpacked value) {
  enum { NEAREST, TOWARD_ZERO, UPWARD, DOWNWARD };
  int mode = f.fraction_bits == DOUBLE.fraction_bits ? NEAREST : XT_RUR_FCR() & 3;
  bool is_away_from_zero = mode == (value.negative ? DOWNWARD : UPWARD);
  int field = value.exponent + get_bias(f), dropped = 63 - f.fraction_bits;
  if (__builtin_expect((unsigned)field - 1 >= 2U * get_bias(f), false)) {
    if (field > 0) /* infinity, or the largest finite number */
      return make_signed_zero(f, value.negative) |
             (get_infinity_bits(f) - (mode != NEAREST && !is_away_from_zero));
    value.significand = shift_right_sticky(value.significand, 1 - field);
    field = 1;
  }
  uint64_t kept = value.significand >> dropped, half = 1ULL << (dropped - 1);
  uint64_t remainder = value.significand & (2 * half - 1);
  bool up = mode == NEAREST ? remainder + (kept & 1) > half : is_away_from_zero && remainder;
  /* The leading bit, and any carry from rounding, add themselves to the exponent. */
  return make_signed_zero(f, value.negative) + ((uint64_t)(field - 1) << f.fraction_bits) + kept +
         up;
}

/* Multiplies the two significands, and returns the upper half of the product. */
INLINE uint64_t multiply_wide(uint64_t a, uint64_t b, uint64_t *lower_half) {
  uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
  uint64_t low = a_low * b_low, first = a_high * b_low + (low >> 32);
  uint64_t second = a_low * b_high + (uint32_t)first;
  *lower_half = second << 32 | (uint32_t)low;
  return a_high * b_high + (first >> 32) + (second >> 32);
}

#endif
