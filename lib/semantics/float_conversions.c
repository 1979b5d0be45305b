/* Conversions between integers, fp16 and fp32. */

#include "lib/semantics/float_number.h"

static uint32_t convert_from_integer(q7_float_lane *lane, int64_t value) {
  return q7_round_number(lane,
                         (number){FINITE, value < 0, -lane->scale, value < 0 ? -value : value});
}

uint32_t q7_float_from_signed(q7_float_lane *lane) {
  return convert_from_integer(lane, lane->bits == 16 ? (int16_t)lane->a : (int32_t)lane->a);
}

uint32_t q7_float_from_unsigned(q7_float_lane *lane) { return convert_from_integer(lane, lane->a); }

/* Both conversions stop at the lowest signed value; the unsigned one calls anything negative
   invalid, yet still returns its two's complement. */
static uint32_t convert_to_integer(q7_float_lane *lane, bool is_unsigned) {
  const int64_t lowest = -(INT64_C(1) << (lane->bits - 1));
  const int64_t highest = (is_unsigned ? -2 * lowest : -lowest) - 1;
  number a = unpack_number(lane, lane->a);
  if (a.kind == ZERO)
    return 0;
  int exponent = a.exponent + lane->scale;
  q7_float_lane exactness = {0};
  int64_t value = a.kind != FINITE || exponent > 32
                      ? INT64_MAX
                      : (int64_t)q7_round_significand(&exactness, Q7_TOWARD_ZERO, a.sign,
                                                      a.significand, -exponent);
  if (a.sign && !is_nan(a))
    value = -value;
  lane->flags |=
      value > highest || value < (is_unsigned ? 0 : lowest) ? Q7_INVALID : exactness.flags;
  return value > highest ? highest : value < lowest ? lowest : value;
}

uint32_t q7_float_to_signed(q7_float_lane *lane) { return convert_to_integer(lane, false); }
uint32_t q7_float_to_unsigned(q7_float_lane *lane) { return convert_to_integer(lane, true); }

/* A NaN keeps its sign and the top of its payload. */
static uint32_t change_width(q7_float_lane *lane, int from_bits, int to_bits) {
  const q7_float_lane from = {.bits = from_bits};
  number a = unpack_number(&from, lane->a);
  lane->bits = to_bits;
  if (!is_nan(a))
    return q7_round_number(lane, a);
  if (a.kind == SIGNALING_NAN)
    lane->flags |= Q7_INVALID;
  uint64_t payload = extract_fields(&from, lane->a).fraction;
  return make_infinity(lane, a.sign) | get_quiet_bit(lane) |
         payload << get_fraction_bits(lane) >> get_fraction_bits(&from);
}

uint32_t q7_float_widen(q7_float_lane *lane) { return change_width(lane, 16, 32); }
uint32_t q7_float_narrow(q7_float_lane *lane) { return change_width(lane, 32, 16); }
