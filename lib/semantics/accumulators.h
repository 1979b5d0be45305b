/* Accumulators: 64 lanes of 24 bits held in 32, 32 lanes of 48 held in 64, or 16 lanes of 64. */
#ifndef Q7_LIB_SEMANTICS_ACCUMULATORS_H
#define Q7_LIB_SEMANTICS_ACCUMULATORS_H

INLINED const void *read_accumulator_lanes(q7_context *unit, const q7_accumulator *w,
                                           q7_lane_width width) {
  return __builtin_expect(w->width == width, true) ? w : q7_repack_accumulator(unit, w, width);
}

INLINED void *prepare_accumulator_write(q7_accumulator *w, q7_lane_width width) {
  w->width = width;
  return w;
}

INLINED s32x64 sign_extend_lanes(u32x64 w) { return (s32x64)(w << 8) >> 8; }
INLINED s64x32 sign_extend_lanes(u64x32 w) { return (s64x32)(w << 16) >> 16; }
INLINED s64x16 sign_extend_lanes(u64x16 w) { return w; }

/* Multiplies. */

INLINED int32_t get_factor_s8(uint64_t k, int n) { return (int8_t)(k >> 8 * n); }
INLINED int32_t get_factor_u8(uint64_t k, int n) { return (uint8_t)(k >> 8 * n); }
INLINED int32_t get_factor_s16(uint64_t k, int n) { return (int16_t)(k >> 16 * n); }
INLINED int32_t get_factor_u16(uint64_t k, int n) { return (uint16_t)(k >> 16 * n); }

INLINED u32x64 interleave_lanes(s16x32 odd, s16x32 even) {
  return widen_lanes(odd) << 32 | (widen_lanes(even) & UINT32_MAX);
}

INLINED u64x32 multiply_complex(s16x32 a, s16x32 b, bool conjugate) {
  u64x16 a_real = widen_lanes(extract_alternate_lanes(a, 0)),
         a_imaginary = widen_lanes(extract_alternate_lanes(a, 1));
  u64x16 b_real = widen_lanes(extract_alternate_lanes(b, 0)),
         b_imaginary = widen_lanes(extract_alternate_lanes(b, 1));
  u64x16 both = a_imaginary * b_imaginary, cross = a_real * b_imaginary;
  u64x16 real = a_real * b_real - (conjugate ? -both : both);
  u64x16 imaginary = a_imaginary * b_real + (conjugate ? -cross : cross);
  return __builtin_shufflevector(real, imaginary, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22,
                                 7, 23, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                 31);
}

INLINED u64x32 decrement_negative(u64x32 w) { return w - (w >> 47 & 1); }

/* From vectors. */

INLINED u32x64 extend_pair(s16x32 high, s16x32 low) {
  return CONVERT(LANES_FROM(high, low, 64, 0, 1), u32x64);
}
INLINED u32x64 extend_pair(u16x32 high, u16x32 low) {
  return CONVERT(LANES_FROM(high, low, 64, 0, 1), u32x64);
}
INLINED u64x32 extend_pair(s32x16 high, s32x16 low) {
  return CONVERT(LANES_FROM(high, low, 32, 0, 1), u64x32);
}
INLINED u64x32 extend_pair(u32x16 high, u32x16 low) {
  return CONVERT(LANES_FROM(high, low, 32, 0, 1), u64x32);
}

INLINED u32x32 join_pair_32(u32x16 high, u32x16 low) { return LANES_FROM(high, low, 32, 0, 1); }
INLINED u64x16 join_pair_64(u64x8 high, u64x8 low) { return LANES_FROM(high, low, 16, 0, 1); }

/* Halves of an accumulator are 128 bytes, whichever lanes it has. */
INLINED u64x32 zero_high_half(u64x16 low) { return LANES_FROM((u64x16){0}, low, 32, 0, 1); }
INLINED u64x32 insert_high_half(u64x32 w, u64x16 high) {
  return LANES_FROM(high, LANES_FROM(w, w, 16, 0, 1), 32, 0, 1);
}

/* To vectors. */

INLINED s64x16 extract_half(s64x32 w, int n) {
  return n ? LANES_FROM(w, w, 16, 16, 1) : LANES_FROM(w, w, 16, 0, 1);
}
INLINED s32x32 extract_half(s32x64 w, int n) { return extract_half((s64x32)w, n); }

INLINED s64x8 extract_quarter(s64x32 w, int n) {
  s64x16 half = extract_half(w, n / 2);
  return n % 2 ? LANES_FROM(half, half, 8, 8, 1) : LANES_FROM(half, half, 8, 0, 1);
}

INLINED s32x32 extract_alternate_lanes(s32x64 w, int odd) {
  return odd ? LANES_FROM(w, w, 32, 1, 2) : LANES_FROM(w, w, 32, 0, 2);
}
INLINED s64x16 extract_alternate_lanes(s64x32 w, int odd) {
  return odd ? LANES_FROM(w, w, 16, 1, 2) : LANES_FROM(w, w, 16, 0, 2);
}

/* Amounts are unsigned and stop at the limit. No use of 64-bit lanes is known to shift by more
   than 54, and the clamp was only executed for a scalar amount on 24-bit lanes. */
enum { LIMIT_OF_24_BIT_LANES = 23, LARGEST_KNOWN_AMOUNT = 54 };
#define ODD_PACK_AMOUNT "a pack amount above 23, 32 or 54 for lanes of 24, 48 or 64 bits"

INLINED int clamp_pack_amount(q7_context *unit, int32_t amount, uint32_t limit) {
  uint32_t n = amount;
  if (limit != LIMIT_OF_24_BIT_LANES && (n > limit || n > LARGEST_KNOWN_AMOUNT))
    q7_warn_unestablished(unit, ODD_PACK_AMOUNT);
  return n < limit ? n : limit;
}

#define PACK_AMOUNTS(bits, count)                                                                  \
  INLINED s##bits##x##count clamp_pack_amount(q7_context *unit, s##bits##x##count amount,          \
                                              uint8_t limit) {                                     \
    u##bits##x##count n = amount;                                                                  \
    if (pack_mask(n > (uint8_t)clamp(limit, 0, LARGEST_KNOWN_AMOUNT)))                             \
      q7_warn_unestablished(unit, ODD_PACK_AMOUNT);                                                \
    return clamp_lanes(n, 0, limit);                                                               \
  }

PACK_AMOUNTS(8, 64)
PACK_AMOUNTS(16, 32)
PACK_AMOUNTS(32, 16)

#define WIDE_BITS 32
#define BITS 8
#define COUNT 64
#include "lib/semantics/generic/packs.h"

#define WIDE_BITS 32
#define BITS 16
#define COUNT 32
#include "lib/semantics/generic/packs.h"

#define WIDE_BITS 64
#define BITS 16
#define COUNT 32
#include "lib/semantics/generic/packs.h"

#define WIDE_BITS 64
#define BITS 32
#define COUNT 16
#include "lib/semantics/generic/packs.h"

#endif
