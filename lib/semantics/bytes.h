/* Operations that move or count single bytes. */
#ifndef Q7_LIB_SEMANTICS_BYTES_H
#define Q7_LIB_SEMANTICS_BYTES_H

/* 64 bytes of high:low from byte n on, for n up to 64. */
INLINED u8x64 funnel_shift(u8x64 high, u8x64 low, uint32_t n) {
#ifdef __AVX512BW__
  u32x16 words = get_lane_indices((u32x16){0}) + n / 4;
  return __builtin_elementwise_fshr(pick_lanes((u32x16)high, (u32x16)low, words + 1),
                                    pick_lanes((u32x16)high, (u32x16)low, words),
                                    (u32x16){0} + 8 * n);
#else
  u8x64 pair[2] = {low, high}, window;
  __builtin_memcpy(&window, (const char *)pair + n, 64);
  return window;
#endif
}

INLINED u8x64 join_low_halves(u8x64 high, u8x64 low) {
  return __builtin_shufflevector(low, high, RUN(32, 0, 1), RUN(32, 64, 1));
}

INLINED uint32_t extract_word(u8x64 a, uint32_t byte) {
  return byte < 64 ? ((u32x16)funnel_shift((u8x64){0}, a, byte))[0] : 0;
}

INLINED u8x64 expand_bytes(u8x64 a, uint64_t mask) {
  u8x64 pick = (u8x64){0} + 63;
  unsqueeze(&pick, mask);
  return pick_lanes(a, a, pick);
}

/* Third-party code uses these two numbers, without confirming them. */
SHARED u8x64 guess_built_in_select(q7_context *unit, u8x64 high, u8x64 low, int32_t pattern) {
  enum { INTERLEAVE_LOW = 59, INTERLEAVE_HIGH = 60 };
  if (pattern != INTERLEAVE_LOW && pattern != INTERLEAVE_HIGH)
    q7_reject_operation(unit, "no guess is known for this built-in pattern");
  int half = pattern == INTERLEAVE_HIGH;
  return extend_half(high, half) << 8 | extend_half(low, half);
}

SHARED u16x32 compute_histogram(int32_t *group, bool continues, bool is_cumulative, u8x64 a,
                                u8x64 b, uint64_t a_lanes, uint64_t b_lanes) {
  int32_t first = continues ? *group & 7 : 0;
  u16x32 counts = {0};
  for (int i = 0; i < 32; i++) {
    uint8_t bin = 32 * first + i;
    counts[i] = __builtin_popcountll(pack_mask(is_cumulative ? a <= bin : a == bin) & a_lanes) +
                __builtin_popcountll(pack_mask(is_cumulative ? b <= bin : b == bin) & b_lanes);
  }
  *group = (*group & ~7) | ((first + 1) & 7);
  return counts;
}

#endif
