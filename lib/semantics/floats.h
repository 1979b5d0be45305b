/* Floating point on whole vectors, whose lanes are held as bits, and the unit's status words. */
#ifndef Q7_LIB_SEMANTICS_FLOATS_H
#define Q7_LIB_SEMANTICS_FLOATS_H

#include "lib/semantics/float_lane.h"

/* The outcomes for which a compare is true, and whether a quiet NaN makes it invalid. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, SIGNALS = 16 };

/* A host type with more than twice the digits, so that products are exact. */
typedef float f32x32 __attribute__((vector_size(128), aligned(64)));
typedef double f64x16 __attribute__((vector_size(128), aligned(64)));
typedef float f32x16 __attribute__((vector_size(64)));

/* Only for finite values. */
INLINED f32x32 widen_to_host_float(u16x32 a) {
  u32x32 bits = CONVERT(a, u32x32);
  return (f32x32)((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * 0x1p112F;
}
INLINED f64x16 widen_to_host_float(u32x16 a) { return CONVERT((f32x16)a, f64x16); }

/* Idle lanes often hold integers, which the host would be slow to take as denormals. */
INLINED u32x16 compute_host_fma(uint64_t mask, u32x16 a, u32x16 b, u32x16 addend) {
  if (mask == FIRST_LANE)
    return (u32x16)(f32x16){__builtin_fmaf(((f32x16)a)[0], ((f32x16)b)[0], ((f32x16)addend)[0])};
  u32x16 active = unpack_mask(fill_lane_bits(mask, 4));
  return (u32x16)__builtin_elementwise_fma((f32x16)(a & active), (f32x16)(b & active),
                                           (f32x16)(addend & active));
}

#define SIGN u

#define BITS 16
#define COUNT 32
#define FRACTION_BITS 10
#define ROOMY_BITS 32
#define ROOMY_FRACTION_BITS 23
#include "lib/semantics/generic/floats.h"

#define BITS 32
#define COUNT 16
#define FRACTION_BITS 23
#define ROOMY_BITS 64
#define ROOMY_FRACTION_BITS 52
#include "lib/semantics/generic/floats.h"

#undef SIGN

INLINED u32x16 guess_reciprocals(u32x16 d, u32x16 a, uint64_t mask, int odd) {
  return blend(mask & (odd ? ~bit_runs[2] : bit_runs[2]), (u32x16)(1 / (f32x16)a), d);
}

INLINED int32_t read_fcr(const q7_context *unit) { return unit->enables << 2 | unit->rounding; }
INLINED int32_t read_fsr(const q7_context *unit) { return unit->flags << 7; }

INLINED void write_fcr(q7_context *unit, uint32_t word) {
  unit->rounding = word & 3;
  unit->enables = word >> 2 & 31;
}
INLINED void write_fsr(q7_context *unit, uint32_t word) { unit->flags = word >> 7 & 31; }

INLINED int32_t save_float_state(const q7_context *unit) {
  return read_fcr(unit) << 8 | unit->flags << 2;
}
INLINED void restore_float_state(q7_context *unit, uint32_t word) {
  write_fcr(unit, word >> 8);
  unit->flags = word >> 2 & 31;
}

#endif
