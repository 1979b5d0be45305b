/* IEEE 754 rounding, and the sums and products built on it. */

#include "lib/semantics/float_number.h"

void q7_map_float_lanes(q7_context *unit, q7_float_function *function, int bits, uint64_t mask,
                        void *d, const void *a, const void *b, int scale) {
  typedef uint16_t __attribute__((may_alias)) half;
  typedef uint32_t __attribute__((may_alias)) single;
  for (int i = 0; mask; i++, mask >>= bits / 8) {
    if (!(mask & 1))
      continue;
    q7_float_lane lane = {.bits = bits, .rounding = unit->rounding, .scale = scale};
    lane.d = bits == 16 ? ((half *)d)[i] : ((single *)d)[i];
    lane.a = bits == 16 ? ((const half *)a)[i] : ((const single *)a)[i];
    lane.b = bits == 16 ? ((const half *)b)[i] : ((const single *)b)[i];
    if (bits == 16)
      ((half *)d)[i] = function(&lane);
    else
      ((single *)d)[i] = function(&lane);
    unit->flags |= lane.flags;
  }
}

uint64_t q7_round_significand(q7_float_lane *lane, q7_rounding rounding, bool sign,
                              uint64_t magnitude, int places) {
  if (places <= 0)
    return magnitude << -places;
  unsigned __int128 shifted = (unsigned __int128)magnitude << 64 >> (places < 65 ? places : 65);
  uint64_t kept = shifted >> 64, lost = (uint64_t)shifted | (places > 64 && magnitude);
  if (!lost)
    return kept;
  lane->flags |= Q7_INEXACT;
  const uint64_t half = UINT64_C(1) << 63;
  if (rounding == Q7_NEAREST)
    return kept + (lost > half || (lost == half && kept & 1));
  return kept + (rounding == (sign ? Q7_DOWNWARD : Q7_UPWARD));
}

static uint32_t raise_overflow(q7_float_lane *lane, bool sign) {
  lane->flags |= Q7_OVERFLOW | Q7_INEXACT;
  bool stays_finite =
      lane->rounding == Q7_TOWARD_ZERO || lane->rounding == (sign ? Q7_UPWARD : Q7_DOWNWARD);
  return make_infinity(lane, sign) - stays_finite;
}

uint32_t q7_round_number(q7_float_lane *lane, number x) {
  if (x.kind == INFINITE)
    return make_infinity(lane, x.sign);
  if (x.kind == ZERO || !x.significand)
    return make_zero(lane, x.sign);
  int width = get_fraction_bits(lane), places = 63 - __builtin_clzll(x.significand) - width;
  int exponent = x.exponent + places + width + get_bias(lane);
  q7_float_lane exactness = {0};
  uint64_t kept = q7_round_significand(&exactness, lane->rounding, x.sign, x.significand, places);
  /* Tininess is judged after rounding, and only counts if the result is inexact. */
  bool is_tiny = exponent + (int)(kept >> (width + 1)) < 1;
  if (exponent < 1) {
    kept = q7_round_significand(&exactness, lane->rounding, x.sign, x.significand,
                                places + 1 - exponent);
    exponent = 1;
  }
  if (exactness.flags)
    lane->flags |= Q7_INEXACT | (is_tiny ? Q7_UNDERFLOW : 0);
  /* The leading bit, and any carry out of it, add to the exponent. */
  uint64_t magnitude = ((uint64_t)(exponent - 1) << width) + kept;
  return magnitude >= make_infinity(lane, false) ? raise_overflow(lane, x.sign)
                                                 : make_zero(lane, x.sign) | magnitude;
}

static uint32_t raise_invalid(q7_float_lane *lane) {
  lane->flags |= Q7_INVALID;
  return make_infinity(lane, false) | get_quiet_bit(lane);
}

/* Moves the leading bit to bit 61, which leaves room for a carry above and guard bits below. */
static number align_significand(number x) {
  int places = __builtin_clzll(x.significand) - 2;
  return (number){FINITE, x.sign, x.exponent - places, x.significand << places};
}

static number add_numbers(const q7_float_lane *lane, number x, number y) {
  x = align_significand(x);
  y = align_significand(y);
  if (x.exponent < y.exponent || (x.exponent == y.exponent && x.significand < y.significand)) {
    number larger = y;
    y = x;
    x = larger;
  }
  int gap = x.exponent - y.exponent < 63 ? x.exponent - y.exponent : 63;
  uint64_t smaller = y.significand >> gap;
  smaller |= smaller << gap != y.significand;
  x.significand += x.sign == y.sign ? smaller : -smaller;
  if (!x.significand)
    x.sign = lane->rounding == Q7_DOWNWARD;
  return x;
}

uint32_t q7_fuse_multiply_add(q7_float_lane *lane, number addend, number a, number b) {
  number product = {FINITE, a.sign != b.sign, a.exponent + b.exponent,
                    a.significand * b.significand};
  bool is_zero = a.kind == ZERO || b.kind == ZERO;
  if (a.kind == INFINITE || b.kind == INFINITE)
    return is_zero || (addend.kind == INFINITE && addend.sign != product.sign)
               ? raise_invalid(lane)
               : make_infinity(lane, product.sign);
  if (is_zero && addend.kind == ZERO && addend.sign != product.sign)
    return make_zero(lane, lane->rounding == Q7_DOWNWARD);
  if (is_zero || addend.kind == INFINITE)
    return q7_round_number(lane, addend);
  return q7_round_number(lane, addend.kind == ZERO ? product : add_numbers(lane, product, addend));
}

/* If one of these is a NaN, gives the first such, quieted, and raises Invalid if any signals. */
static bool propagate_nan(q7_float_lane *lane, const uint32_t *operands, int count,
                          uint32_t *result) {
  bool found = false;
  while (count--) {
    number x = unpack_number(lane, operands[count]);
    if (x.kind == SIGNALING_NAN)
      lane->flags |= Q7_INVALID;
    if (is_nan(x)) {
      *result = operands[count] | get_quiet_bit(lane);
      found = true;
    }
  }
  return found;
}

static uint32_t add_or_subtract(q7_float_lane *lane, bool subtracts) {
  uint32_t nan;
  if (propagate_nan(lane, (uint32_t[]){lane->a, lane->b}, 2, &nan))
    return nan;
  return q7_fuse_multiply_add(lane, unpack_number(lane, lane->a), unpack_number(lane, lane->b),
                              (number){FINITE, subtracts, 0, 1});
}

static uint32_t accumulate_product(q7_float_lane *lane, uint32_t addend, bool subtracts) {
  uint32_t nan;
  if (propagate_nan(lane, (uint32_t[]){addend, lane->b, lane->a}, 3, &nan))
    return nan;
  return q7_fuse_multiply_add(lane, unpack_number(lane, addend),
                              unpack_number(lane, lane->a ^ make_zero(lane, subtracts)),
                              unpack_number(lane, lane->b));
}

static uint32_t accumulate_product_quietly(const q7_float_lane *lane, bool subtracts) {
  q7_float_lane quiet = *lane;
  quiet.rounding = Q7_NEAREST;
  return accumulate_product(&quiet, lane->d, subtracts);
}

uint32_t q7_float_add(q7_float_lane *lane) { return add_or_subtract(lane, false); }
uint32_t q7_float_subtract(q7_float_lane *lane) { return add_or_subtract(lane, true); }

uint32_t q7_float_multiply(q7_float_lane *lane) {
  uint32_t zero_like_product = (lane->a ^ lane->b) & make_zero(lane, true);
  return accumulate_product(lane, zero_like_product, false);
}

uint32_t q7_float_one_minus_product(q7_float_lane *lane) {
  return accumulate_product(lane, pack_fields(lane, false, get_bias(lane), 0), true);
}

uint32_t q7_float_add_product(q7_float_lane *lane) {
  return accumulate_product(lane, lane->d, false);
}
uint32_t q7_float_subtract_product(q7_float_lane *lane) {
  return accumulate_product(lane, lane->d, true);
}

uint32_t q7_float_add_product_quietly(q7_float_lane *lane) {
  return accumulate_product_quietly(lane, false);
}
uint32_t q7_float_subtract_product_quietly(q7_float_lane *lane) {
  return accumulate_product_quietly(lane, true);
}

uint32_t q7_float_classify(q7_float_lane *lane) {
  number a = unpack_number(lane, lane->a);
  bool is_normal = a.kind == FINITE && extract_fields(lane, lane->a).exponent;
  return a.sign | (a.kind == ZERO) << 1 | (a.kind == FINITE && !is_normal) << 2 | is_normal << 3 |
         (a.kind == INFINITE) << 4 | is_nan(a) << 5 | (a.kind == SIGNALING_NAN) << 6 |
         (a.kind <= FINITE) << 7;
}
