/* Shifts and rotates. An int amount is below the lane width. */

INLINED V shift_left(V a, int n) { return (UNSIGNED)a << (LANE)n; }
INLINED V shift_right_logical(V a, int n) { return (UNSIGNED)a >> (LANE)n; }
INLINED V shift_right_arithmetic(V a, int n) { return (SIGNED)a >> (LANE)n; }

INLINED V rotate_right(V a, V n) { return __builtin_elementwise_fshr(a, a, n); }
INLINED V rotate_right(V a, int n) { return rotate_right(a, (V){0} + (LANE)n); }

INLINED V get_saturation_limit(V a) { return (V)(a < 0) ^ HIGHEST; }

INLINED V shift_left_saturating(V a, int n) {
  V shifted = shift_left(a, n);
  return select_lanes(shift_right_arithmetic(shifted, n) == a, shifted, get_saturation_limit(a));
}

/* A negative amount reverses the direction, and a large one shifts everything out. */
INLINED V shift_by_signed_amount(q7_context *unit, V a, V amount, int how) {
  if (pack_mask(amount != clamp_lanes(amount, -2 * BITS, 2 * BITS - 1)))
    q7_warn_unestablished(unit, "a shift by more than twice the lane width");
  UNSIGNED size = magnitude(amount), places = minimum(size, (UNSIGNED){0} + (BITS - 1));
  V in_range = size < BITS;
  V left = (V)((UNSIGNED)a << places) & in_range;
  V right = how & ARITHMETIC ? a >> (V)places : (V)((UNSIGNED)a >> places) & in_range;
  if (how & SATURATING)
    left = select_lanes(left >> (V)places == a, left, get_saturation_limit(a));
  return how & RIGHTWARD ? select_lanes(amount < 0, left, right)
                         : select_lanes(amount < 0, right, left);
}
