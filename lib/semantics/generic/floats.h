/* Floating point on vectors of one width; consumes the macros that describe it. */

#define SIGN_BIT ((LANE)(1U << (BITS - 1)))
#define MAGNITUDE ((LANE)~SIGN_BIT)
#define SMALLEST_NORMAL ((LANE)(1U << FRACTION_BITS))
#define INFINITE_BITS ((LANE)(SIGN_BIT - SMALLEST_NORMAL))
#define QUIET_NAN_BITS ((LANE)(INFINITE_BITS | SMALLEST_NORMAL >> 1))
#define ONE_BITS ((LANE)(INFINITE_BITS >> 1 & INFINITE_BITS))
#define SPLAT(value) ((V){0} + value)

INLINED SIGNED is_nan(V a) { return (a & MAGNITUDE) > INFINITE_BITS; }
INLINED SIGNED is_signaling(V a) { return is_nan(a) & ((a & MAGNITUDE) < QUIET_NAN_BITS); }

INLINED void raise_flag_if(q7_context *unit, unsigned flag, SIGNED truth, uint64_t mask) {
  unit->flags |= has_active_lane(pack_mask(truth) & mask, BYTES) ? flag : 0;
}

/* An integer that orders like the number, with both zeros equal. */
INLINED SIGNED get_ordering_key(V a) { return select_lanes((SIGNED)a < 0, -(a & MAGNITUDE), a); }

INLINED SIGNED evaluate_comparison(q7_context *unit, int outcomes, uint64_t mask, V a, V b) {
  SIGNED unordered = is_nan(a) | is_nan(b), truth = {0};
  raise_flag_if(unit, Q7_INVALID,
                outcomes & SIGNALS ? unordered : is_signaling(a) | is_signaling(b), mask);
  if (outcomes & LESS)
    truth |= get_ordering_key(a) < get_ordering_key(b);
  if (outcomes & EQUAL)
    truth |= get_ordering_key(a) == get_ordering_key(b);
  if (outcomes & GREATER)
    truth |= get_ordering_key(a) > get_ordering_key(b);
  return outcomes & UNORDERED ? truth | unordered : truth & ~unordered;
}

INLINED uint64_t compare_floats(q7_context *unit, int outcomes, uint64_t mask, uint64_t old, V a,
                                V b) {
  mask = fill_lane_bits(mask, BYTES);
  return (pack_mask(evaluate_comparison(unit, outcomes, mask, a, b)) & mask) | (old & ~mask);
}

/* Operations on whole vectors share one signature, whether or not they need all of it. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused-parameter"

INLINED V float_magnitude(q7_context *unit, uint64_t mask, V a, V b) { return a & MAGNITUDE; }
INLINED V float_negate(q7_context *unit, uint64_t mask, V a, V b) { return a ^ SIGN_BIT; }

INLINED V float_maximum(q7_context *unit, uint64_t mask, V a, V b) {
  return select_lanes(evaluate_comparison(unit, GREATER | SIGNALS, mask, a, b), a, b);
}
INLINED V float_minimum(q7_context *unit, uint64_t mask, V a, V b) {
  return select_lanes(evaluate_comparison(unit, LESS | SIGNALS, mask, a, b), a, b);
}

/* A lone NaN loses, and -0 is below +0. */
INLINED V select_extreme_number(q7_context *unit, uint64_t mask, V a, V b, bool is_maximum) {
  raise_flag_if(unit, Q7_INVALID, is_signaling(a) | is_signaling(b), mask);
  SIGNED x = get_ordering_key(a) + ((SIGNED)a < 0), y = get_ordering_key(b) + ((SIGNED)b < 0);
  return select_lanes(~is_nan(a) & (is_nan(b) | (is_maximum ? x > y : x < y)), a, b);
}
INLINED V float_maximum_number(q7_context *unit, uint64_t mask, V a, V b) {
  return select_extreme_number(unit, mask, a, b, true);
}
INLINED V float_minimum_number(q7_context *unit, uint64_t mask, V a, V b) {
  return select_extreme_number(unit, mask, a, b, false);
}

/* Clears the bits below the units' place, then perhaps adds one there. Below 1 that is all of them.
 */
SHARED V round_to_integral(q7_context *unit, uint64_t mask, V a, q7_rounding rounding,
                           unsigned reported) {
  V size = a & MAGNITUDE;
  SIGNED is_below_one = size < ONE_BITS, is_negative = (SIGNED)a < 0;
  V power = clamp_lanes((SIGNED)(size - ONE_BITS) >> FRACTION_BITS, 0, FRACTION_BITS);
  V one = select_lanes(is_below_one, SPLAT(ONE_BITS), SPLAT(SMALLEST_NORMAL) >> power);
  V half = select_lanes(is_below_one, one - SMALLEST_NORMAL, one >> 1);
  V lost = select_lanes(is_below_one, size, size & (one - 1)), kept = size - lost;
  SIGNED goes_up = {0};
  if (rounding == Q7_NEAREST)
    goes_up = (lost > half) | ((lost == half) & ((kept & one) != 0));
  else if (rounding == Q7_NEAREST_AWAY)
    goes_up = lost >= half;
  else if (rounding != Q7_TOWARD_ZERO)
    goes_up = rounding == Q7_UPWARD ? ~is_negative : is_negative;
  raise_flag_if(unit, reported, lost != 0, mask);
  raise_flag_if(unit, Q7_INVALID, is_signaling(a), mask);
  V result = (a & SIGN_BIT) | (kept + (one & (V)(goes_up & (lost != 0))));
  return select_lanes(is_nan(a), a | QUIET_NAN_BITS, result);
}

INLINED V float_round(q7_context *unit, uint64_t mask, V a, V b) {
  return round_to_integral(unit, mask, a, Q7_NEAREST_AWAY, 0);
}
INLINED V float_ceiling(q7_context *unit, uint64_t mask, V a, V b) {
  return round_to_integral(unit, mask, a, Q7_UPWARD, 0);
}
INLINED V float_floor(q7_context *unit, uint64_t mask, V a, V b) {
  return round_to_integral(unit, mask, a, Q7_DOWNWARD, 0);
}
INLINED V float_truncate(q7_context *unit, uint64_t mask, V a, V b) {
  return round_to_integral(unit, mask, a, Q7_TOWARD_ZERO, 0);
}
INLINED V float_round_by_mode(q7_context *unit, uint64_t mask, V a, V b) {
  return round_to_integral(unit, mask, a, unit->rounding, Q7_INEXACT);
}

SHARED LANE reduce_floats(q7_context *unit, V (*combine)(q7_context *, uint64_t, V, V), V a,
                          uint64_t mask) {
  a = blend(mask, a, (V){0} + QUIET_NAN_BITS);
  for (LANE gap = 1; gap < COUNT; gap *= 2)
    a = combine(unit, ALL_LANES, a, pick_lanes(a, a, get_lane_indices(a) ^ gap));
  return a[0];
}

#include "lib/semantics/generic/float_shortcuts.h"

#pragma clang diagnostic pop

INLINED V map_float_lanes(q7_context *unit, q7_float_function *function,
                          bool (*shortcut)(q7_context *, uint64_t, V *, V, V, int), uint64_t mask,
                          V d, V a, V b, int n) {
  if (shortcut && shortcut(unit, mask, &d, a, b, n))
    return d;
  V operands[] = {d, a, b};
  q7_map_float_lanes(unit, function, BITS, mask, &operands[0], &operands[1], &operands[2], n);
  return operands[0];
}

#undef BITS
#undef COUNT
#undef FRACTION_BITS
#undef ROOMY_BITS
#undef ROOMY_FRACTION_BITS
