/* Arithmetic and logic, lane by lane. Results wrap unless the name says otherwise. */

INLINED V select_lanes(SIGNED truth, V a, V b) { return (a & (V)truth) | (b & ~(V)truth); }
INLINED V blend(uint64_t mask, V a, V b) {
  return select_lanes((SIGNED)unpack_mask(fill_lane_bits(mask, BYTES)), a, b);
}

INLINED V bits_and(V a, V b) { return a & b; }
INLINED V bits_or(V a, V b) { return a | b; }
INLINED V bits_xor(V a, V b) { return a ^ b; }
INLINED V bits_not(V a) { return ~a; }

INLINED V add(V a, V b) { return (UNSIGNED)a + (UNSIGNED)b; }
INLINED V subtract(V a, V b) { return (UNSIGNED)a - (UNSIGNED)b; }
INLINED V negate(V a) { return -(UNSIGNED)a; }
INLINED V add_saturating(V a, V b) { return __builtin_elementwise_add_sat(a, b); }
INLINED V subtract_saturating(V a, V b) { return __builtin_elementwise_sub_sat(a, b); }
INLINED V negate_saturating(V a) { return subtract_saturating((V){0}, a); }

INLINED V minimum(V a, V b) { return __builtin_elementwise_min(a, b); }
INLINED V maximum(V a, V b) { return __builtin_elementwise_max(a, b); }
INLINED V clamp_lanes(V a, int32_t lowest, int32_t highest) {
  return minimum(maximum(a, (V){0} + (LANE)lowest), (V){0} + (LANE)highest);
}

INLINED V magnitude(V a) { return IS_SIGNED ? maximum(a, negate(a)) : a; }
INLINED V magnitude_saturating(V a) { return maximum(a, negate_saturating(a)); }
INLINED V distance(V a, V b) { return subtract(maximum(a, b), minimum(a, b)); }

INLINED V mean_down(V a, V b) { return (a & b) + ((a ^ b) >> 1); }
INLINED V mean_up(V a, V b) { return (a | b) - ((a ^ b) >> 1); }

INLINED V multiply_by_sign(V a, V b) { return select_lanes(a < 0, negate(b), b) & (V)(a != 0); }
INLINED V multiply_by_sign_saturating(V a, V b) {
  return select_lanes(a < 0, negate_saturating(b), b) & (V)(a != 0);
}

INLINED SIGNED add_overflows(V a, V b) { return add(a, b) != add_saturating(a, b); }
INLINED SIGNED subtract_overflows(V a, V b) { return subtract(a, b) != subtract_saturating(a, b); }
INLINED V add_normalizing(V a, V b) {
  return select_lanes(add_overflows(a, b), mean_down(a, b), add(a, b));
}
/* a - b is a + ~b + 1. */
INLINED V subtract_normalizing(V a, V b) {
  return select_lanes(subtract_overflows(a, b), mean_up(a, ~b), subtract(a, b));
}

INLINED V count_ones(V a) { return __builtin_elementwise_popcount(a); }
INLINED V count_leading_zeros(V a) { return __builtin_elementwise_clzg(a, (V){0} + BITS); }
INLINED V count_sign_bits(V a) { return count_leading_zeros(a ^ (V)(a < 0)) - 1; }

INLINED uint64_t extract_bit(V a, int n) { return pack_mask((a & (LANE)(1U << n)) != 0); }
INLINED V inject_bit(V a, uint64_t mask, int n) {
  return blend(mask, a | (LANE)(1U << n), a & (LANE) ~(1U << n));
}
