/* From signed accumulator lanes (WIDE_BITS) to vector lanes (BITS); consumes those macros. */

#define WIDE VECTOR_OF(s, WIDE_BITS, COUNT)

INLINED WIDE shift_down(WIDE w, int n) { return w >> n; }
INLINED WIDE shift_down(WIDE w, SIGNED n) { return w >> CONVERT(n, WIDE); }

/* Adds the last bit shifted out, which unlike a bias cannot overflow. */
INLINED WIDE shift_rounding(WIDE w, int n) { return (w >> n) + (w << 1 >> n & 1); }
INLINED WIDE shift_rounding(WIDE w, SIGNED n) {
  return shift_down(w, n) + (shift_down(w << 1, n) & 1);
}

INLINED SIGNED narrow(WIDE w) { return CONVERT(w, SIGNED); }

INLINED SIGNED narrow_within(WIDE w, int32_t lowest, int32_t highest) {
  return narrow(__builtin_elementwise_min(__builtin_elementwise_max(w, (WIDE){0} + lowest),
                                          (WIDE){0} + highest));
}

INLINED SIGNED narrow_signed(WIDE w) {
  return narrow_within(w, -(INT64_C(1) << (BITS - 1)), (INT64_C(1) << (BITS - 1)) - 1);
}

#if BITS < 32
INLINED UNSIGNED narrow_unsigned(WIDE w) { return narrow_within(w, 0, (1 << BITS) - 1); }
#endif

#undef WIDE_BITS
#undef BITS
#undef COUNT
