/* Permutations. high:low is the lanes of low followed by those of high. */

/* The argument only picks the overload. */
INLINED V get_lane_indices(__attribute__((unused)) V like) { return (V){RUN(COUNT, 0, 1)}; }

/* C has no portable permutation by a variable that compiles to one host instruction. */
#if !defined(__AVX512BW__) && defined(__AVX2__) && BITS == 8
/* A host shuffle picks among 16 bytes, and gives zero for an index of 128 or more. */
INLINED V pick_lanes(V high, V low, V pick) {
  union {
    V whole[2];
    u8x32 halves[4];
    uint8_t __attribute__((vector_size(16))) rows[8];
  } table = {{low, high}}, index = {{pick & 127}}, picked = {0};
#pragma unroll
  for (uint8_t line = 0; line < 8; line++)
    for (int half = 0; half < 2; half++)
      picked.halves[half] |= (u8x32)__builtin_ia32_pshufb256(
          __builtin_shufflevector(table.rows[line], table.rows[line], RUN(32, 0, 1)),
          __builtin_elementwise_add_sat(index.halves[half] ^ (uint8_t)(16 * line),
                                        (u8x32){0} + 112));
  return picked.whole[0];
}
#elif !defined(__AVX512BW__)
SHARED V pick_lanes(V high, V low, V pick) {
  union {
    V halves[2];
    LANE lanes[2 * COUNT];
  } table = {{low, high}}, picked = {{pick}};
  for (int i = 0; i < COUNT; i++)
    picked.lanes[i] = table.lanes[picked.lanes[i] & (2 * COUNT - 1)];
  return picked.halves[0];
}
#else
INLINED V pick_lanes(V high, V low, V pick) {
#if BITS == 32
  return __builtin_ia32_vpermi2vard512(low, pick, high);
#elif BITS == 16
  return __builtin_ia32_vpermi2varhi512(low, pick, high);
#else
  u16x32 pairs = pick;
  u16x32 even = pick_lanes((u16x32)high, (u16x32)low, pairs >> 1) >> (pairs << 3 & 8);
  u16x32 odd = pick_lanes((u16x32)high, (u16x32)low, pairs >> 9) >> (pairs >> 5 & 8);
  return (even & 0xff) | odd << 8;
#endif
}
#endif

/* high:low from lane n on, for n up to 3. */
INLINED V slide(V high, V low, int n) {
  return n == 0   ? low
         : n == 1 ? LANES_FROM(high, low, COUNT, 1, 1)
         : n == 2 ? LANES_FROM(high, low, COUNT, 2, 1)
                  : LANES_FROM(high, low, COUNT, 3, 1);
}

/* Both return the size in bytes of the lanes that the mask picks. */
INLINED int32_t squeeze(V *numbers, uint64_t mask) {
  int count = 0;
  for (mask = keep_lowest_bits(mask, BYTES); mask; mask &= mask - 1)
    ((LANE *)numbers)[count++] = __builtin_ctzll(mask) / BYTES;
  return count * BYTES;
}

INLINED int32_t unsqueeze(V *numbers, uint64_t mask) {
  int count = 0;
  for (mask = keep_lowest_bits(mask, BYTES); mask; mask &= mask - 1)
    ((LANE *)numbers)[__builtin_ctzll(mask) / BYTES] = count++;
  return count * BYTES;
}
