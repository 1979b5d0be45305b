/* Masks: one bit for each byte of a vector. A lane is tested at its lowest bit. */
#ifndef Q7_LIB_SEMANTICS_MASKS_H
#define Q7_LIB_SEMANTICS_MASKS_H

#define ALL_LANES UINT64_MAX
#define FIRST_LANE UINT64_C(1)

typedef bool byte_flags __attribute__((ext_vector_type(64)));

/* From the result of a vector comparison. */
INLINED uint64_t pack_mask(s8x64 truth) {
  return __builtin_bit_cast(uint64_t, CONVERT(truth < 0, byte_flags));
}

INLINED u8x64 unpack_mask(uint64_t mask) {
  return CONVERT(__builtin_bit_cast(byte_flags, mask), s8x64) != 0;
}

INLINED uint64_t keep_lowest_bits(uint64_t mask, int lane_bytes) {
  return mask & ALL_LANES / ((1U << lane_bytes) - 1);
}

/* Copies the lowest bit of each lane to its others. */
INLINED uint64_t fill_lane_bits(uint64_t mask, int lane_bytes) {
  return keep_lowest_bits(mask, lane_bytes) * ((1U << lane_bytes) - 1);
}

INLINED bool has_active_lane(uint64_t mask, int lane_bytes) {
  return keep_lowest_bits(mask, lane_bytes) != 0;
}

INLINED uint64_t make_prefix_mask(int32_t count, int lane_bytes) {
  int32_t bytes = clamp(count, 0, 64 / lane_bytes) * lane_bytes;
  return bytes == 64 ? ALL_LANES : (UINT64_C(1) << bytes) - 1;
}

/* Runs of 1, 2, 4, ... set bits, with gaps as long. */
static const uint64_t bit_runs[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                    0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

INLINED uint64_t extract_even_bits(uint64_t mask) {
  mask &= bit_runs[0];
  for (int n = 0; n < 5; n++)
    mask = (mask | mask >> (1 << n)) & bit_runs[n + 1];
  return mask;
}

/* Each of the low 32 bits, twice. */
INLINED uint64_t double_bits(uint64_t mask) {
  mask &= bit_runs[5];
  for (int n = 4; n >= 0; n--)
    mask = (mask | mask << (1 << n)) & bit_runs[n];
  return mask * 3;
}

/* The mask for the same lanes at half their width. */
INLINED uint64_t halve_mask(uint64_t mask, int lane_bytes) {
  return extract_even_bits(fill_lane_bits(mask, lane_bytes));
}

INLINED uint64_t join_masks(q7_context *unit, uint64_t high, uint64_t low) {
  if (fill_lane_bits(high, 2) != high || fill_lane_bits(low, 2) != low)
    q7_warn_unestablished(unit, "a mask whose bits differ within a lane");
  return extract_even_bits(high) << 32 | extract_even_bits(low);
}

INLINED uint64_t merge_flag_states(const q7_context *unit) {
  uint64_t any = 0;
  for (int n = 0; n < 8; n++)
    any |= unit->fs[n];
  return any;
}

INLINED u8x64 save_flag_states(const q7_context *unit) {
  u8x64 bits = {0};
  for (int n = 0; n < 8; n++)
    bits |= unpack_mask(unit->fs[n]) & (uint8_t)(1 << n);
  return bits;
}

INLINED void restore_flag_states(q7_context *unit, u8x64 bits) {
  for (int n = 0; n < 8; n++)
    unit->fs[n] = pack_mask(bits << (7 - n));
}

#endif
