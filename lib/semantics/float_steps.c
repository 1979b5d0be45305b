/* Estimates, and the steps that refine them into a correctly rounded quotient or square root. */

#include "lib/semantics/float_number.h"

/* 256 / x and 256 / sqrt(x) at the middle of each interval. Entries 127 and 13 are one below or
   above the rounded value, as in the hardware. */
static const uint8_t reciprocals[128] = {
    0xff, 0xfd, 0xfb, 0xf9, 0xf7, 0xf5, 0xf4, 0xf2, 0xf0, 0xee, 0xed, 0xeb, 0xe9, 0xe8, 0xe6, 0xe4,
    0xe3, 0xe1, 0xe0, 0xde, 0xdd, 0xdb, 0xda, 0xd8, 0xd7, 0xd5, 0xd4, 0xd3, 0xd1, 0xd0, 0xcf, 0xcd,
    0xcc, 0xcb, 0xca, 0xc8, 0xc7, 0xc6, 0xc5, 0xc4, 0xc2, 0xc1, 0xc0, 0xbf, 0xbe, 0xbd, 0xbc, 0xbb,
    0xba, 0xb9, 0xb8, 0xb7, 0xb6, 0xb5, 0xb4, 0xb3, 0xb2, 0xb1, 0xb0, 0xaf, 0xae, 0xad, 0xac, 0xab,
    0xaa, 0xa9, 0xa8, 0xa8, 0xa7, 0xa6, 0xa5, 0xa4, 0xa3, 0xa3, 0xa2, 0xa1, 0xa0, 0x9f, 0x9f, 0x9e,
    0x9d, 0x9c, 0x9c, 0x9b, 0x9a, 0x99, 0x99, 0x98, 0x97, 0x97, 0x96, 0x95, 0x95, 0x94, 0x93, 0x93,
    0x92, 0x91, 0x91, 0x90, 0x8f, 0x8f, 0x8e, 0x8e, 0x8d, 0x8c, 0x8c, 0x8b, 0x8b, 0x8a, 0x89, 0x89,
    0x88, 0x88, 0x87, 0x87, 0x86, 0x85, 0x85, 0x84, 0x84, 0x83, 0x83, 0x82, 0x82, 0x81, 0x81, 0x81};
static const uint8_t reciprocal_roots[128] = {
    0xb4, 0xb3, 0xb2, 0xb0, 0xaf, 0xae, 0xac, 0xab, 0xaa, 0xa9, 0xa8, 0xa7, 0xa6, 0xa5, 0xa3, 0xa2,
    0xa1, 0xa0, 0x9f, 0x9e, 0x9e, 0x9d, 0x9c, 0x9b, 0x9a, 0x99, 0x98, 0x97, 0x97, 0x96, 0x95, 0x94,
    0x93, 0x93, 0x92, 0x91, 0x90, 0x90, 0x8f, 0x8e, 0x8e, 0x8d, 0x8c, 0x8c, 0x8b, 0x8a, 0x8a, 0x89,
    0x89, 0x88, 0x87, 0x87, 0x86, 0x86, 0x85, 0x84, 0x84, 0x83, 0x83, 0x82, 0x82, 0x81, 0x81, 0x80,
    0xff, 0xfd, 0xfb, 0xf9, 0xf7, 0xf6, 0xf4, 0xf2, 0xf1, 0xef, 0xed, 0xec, 0xea, 0xe9, 0xe7, 0xe6,
    0xe4, 0xe3, 0xe1, 0xe0, 0xdf, 0xdd, 0xdc, 0xdb, 0xda, 0xd8, 0xd7, 0xd6, 0xd5, 0xd4, 0xd3, 0xd2,
    0xd0, 0xcf, 0xce, 0xcd, 0xcc, 0xcb, 0xca, 0xc9, 0xc8, 0xc7, 0xc6, 0xc6, 0xc5, 0xc4, 0xc3, 0xc2,
    0xc1, 0xc0, 0xbf, 0xbf, 0xbe, 0xbd, 0xbc, 0xbb, 0xbb, 0xba, 0xb9, 0xb8, 0xb8, 0xb7, 0xb6, 0xb5};

/* A number as 1.fraction * 2^power. A zero has the lowest power, and infinities the highest. */
static int get_power(const q7_float_lane *lane, number x) {
  return x.exponent + get_fraction_bits(lane);
}
static uint32_t get_fraction(const q7_float_lane *lane, number x) {
  return x.significand - (1U << get_fraction_bits(lane));
}

static uint32_t get_reciprocal_entry(const q7_float_lane *lane, number x) {
  return reciprocals[get_fraction(lane, x) >> (get_fraction_bits(lane) - 7)];
}

static uint32_t get_root_entry(const q7_float_lane *lane, number x) {
  int is_even = !(get_power(lane, x) & 1);
  return reciprocal_roots[is_even << 6 | get_fraction(lane, x) >> (get_fraction_bits(lane) - 6)];
}

/* entry / 256 / 2^power, to nearest and with no flags. */
static uint32_t make_estimate(const q7_float_lane *lane, bool sign, uint32_t entry, int power) {
  q7_float_lane quiet = {.bits = lane->bits};
  return q7_round_number(&quiet, (number){FINITE, sign, -8 - power, entry});
}

static uint32_t divide_by_zero(q7_float_lane *lane, number a) {
  lane->flags |= Q7_DIVIDE_BY_ZERO;
  return make_infinity(lane, a.sign);
}

static bool has_no_root(q7_float_lane *lane, number a) {
  bool is_negative = a.sign && a.kind != ZERO && !is_nan(a);
  if (is_negative || a.kind == SIGNALING_NAN)
    lane->flags |= Q7_INVALID;
  return is_negative || is_nan(a);
}

uint32_t q7_float_estimate_reciprocal(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  uint32_t entry = get_reciprocal_entry(lane, a);
  if (a.kind == SIGNALING_NAN)
    lane->flags |= Q7_INVALID;
  if (is_nan(a))
    return make_infinity(lane, a.sign) | entry << (get_fraction_bits(lane) - 8);
  if (a.kind == ZERO)
    return divide_by_zero(lane, a);
  return a.kind == INFINITE ? make_zero(lane, a.sign)
                            : make_estimate(lane, a.sign, entry, get_power(lane, a));
}

uint32_t q7_float_estimate_reciprocal_root(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  uint32_t entry = get_root_entry(lane, a);
  if (has_no_root(lane, a))
    return make_infinity(lane, a.sign) | get_quiet_bit(lane) |
           (entry & 127) << (get_fraction_bits(lane) - 7);
  if (a.kind == ZERO)
    return divide_by_zero(lane, a);
  return a.kind == INFINITE ? make_zero(lane, false)
                            : make_estimate(lane, false, entry, get_power(lane, a) >> 1);
}

/* fp32 narrows its divisor into [1, 4), and fp16 into [1, 2). */
uint32_t q7_float_start_division(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  int power = lane->bits == 32 && a.kind != ZERO ? get_power(lane, a) & 1 : 0;
  return make_estimate(lane, a.sign, get_reciprocal_entry(lane, a), power);
}

uint32_t q7_float_start_root(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  return make_estimate(lane, a.sign, get_root_entry(lane, a), 0);
}

static uint32_t replace_power(const q7_float_lane *lane, number x, bool sign, int power) {
  return pack_fields(lane, sign, is_nan(x) ? get_max_exponent(lane) : get_bias(lane) + power,
                     get_fraction(lane, x));
}

uint32_t q7_float_narrow_exponent(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  return replace_power(lane, a, !a.sign, 0);
}

/* fp16 uses this for roots alone, and always gives a negative result. */
uint32_t q7_float_narrow_exponent_evenly(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  return replace_power(lane, a, lane->bits == 16 || !a.sign,
                       a.kind == FINITE ? get_power(lane, a) & 1 : 0);
}

static uint32_t apply_scale(const q7_float_lane *lane, uint32_t scale) {
  fields d = extract_fields(lane, lane->d), by = extract_fields(lane, scale);
  return pack_fields(lane, d.sign != by.sign, d.exponent + by.exponent - get_bias(lane),
                     d.fraction);
}

uint32_t q7_float_add_exponent(q7_float_lane *lane) { return apply_scale(lane, lane->a); }

uint32_t q7_float_add_stored_exponent(q7_float_lane *lane) {
  return apply_scale(lane, lane->a << (lane->bits - get_fraction_bits(lane)));
}

/* A scale word (fp32 only) splits a power of two between its exponent and a second one in its
   fraction, each in steps of 8. Powers from SPECIAL up name a result; add 1 to make it negative. */
enum { SPECIAL = 384, GIVES_ZERO = SPECIAL, GIVES_INFINITY = SPECIAL + 2, GIVES_NAN = SPECIAL + 4 };

static uint32_t make_scale_word(int power) {
  return ((127 + 8 * (power & 31)) & 255) << 23 | ((127 + 8 * (power >> 5)) & 255) << 14;
}

uint32_t q7_float_root_scale(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  if (has_no_root(lane, a))
    return make_scale_word(GIVES_NAN);
  if (a.kind == ZERO)
    return make_scale_word(GIVES_ZERO + a.sign);
  return make_scale_word(a.kind == INFINITE ? GIVES_INFINITY : get_power(lane, a) >> 1);
}

uint32_t q7_float_quotient_scale(q7_float_lane *lane) {
  number dividend = unpack_number(lane, lane->a), divisor = unpack_number(lane, lane->d);
  bool sign = dividend.sign != divisor.sign;
  bool is_undefined =
      dividend.kind == divisor.kind && (divisor.kind == ZERO || divisor.kind == INFINITE);
  if (is_undefined || dividend.kind == SIGNALING_NAN || divisor.kind == SIGNALING_NAN)
    lane->flags |= Q7_INVALID;
  if (is_undefined || is_nan(dividend) || is_nan(divisor))
    return make_scale_word(GIVES_NAN + sign);
  if (divisor.kind == ZERO && dividend.kind == FINITE)
    lane->flags |= Q7_DIVIDE_BY_ZERO;
  if (dividend.kind == INFINITE || divisor.kind == ZERO)
    return make_scale_word(GIVES_INFINITY + sign);
  if (dividend.kind == ZERO || divisor.kind == INFINITE)
    return make_scale_word(GIVES_ZERO + sign);
  return make_scale_word(2 * ((get_power(lane, dividend) >> 1) - (get_power(lane, divisor) >> 1)));
}

/* Takes part of a scale word back out of an exponent, leaving a power from -3 to 4. */
static number remove_scale(const q7_float_lane *lane, uint32_t bits, int *steps) {
  fields x = extract_fields(lane, bits);
  int power = x.exponent - get_bias(lane), width = get_fraction_bits(lane);
  *steps = (power + 3) >> 3;
  return (number){FINITE, x.sign, power - 8 * *steps - width, x.fraction | 1U << width};
}

uint32_t q7_float_finish_division(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  if (is_nan(a))
    return lane->a | get_quiet_bit(lane);
  int high, low;
  number d = remove_scale(lane, lane->d, &high), b = remove_scale(lane, lane->b, &low);
  int power = 32 * (high > SPECIAL / 32 ? high - 32 : high) + (low & 31);
  if (power >= GIVES_NAN)
    return make_infinity(lane, power & 1) | get_quiet_bit(lane);
  if (power >= SPECIAL)
    return power >= GIVES_INFINITY ? make_infinity(lane, power & 1) : make_zero(lane, power & 1);
  d.exponent += power;
  b.exponent += power;
  return q7_fuse_multiply_add(lane, d, a, b);
}
