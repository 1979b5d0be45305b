/* Floating-point values taken apart, for the functions of float_lane.h. */
#ifndef Q7_LIB_SEMANTICS_FLOAT_NUMBER_H
#define Q7_LIB_SEMANTICS_FLOAT_NUMBER_H

#include "lib/semantics/float_lane.h"

#include <stdbool.h>

static inline int get_fraction_bits(const q7_float_lane *lane) {
  return lane->bits == 16 ? 10 : 23;
}
static inline int get_bias(const q7_float_lane *lane) { return lane->bits == 16 ? 15 : 127; }
static inline int get_max_exponent(const q7_float_lane *lane) { return 2 * get_bias(lane) + 1; }
static inline uint32_t get_quiet_bit(const q7_float_lane *lane) {
  return 1U << (get_fraction_bits(lane) - 1);
}

typedef struct {
  bool sign;
  int exponent;
  uint32_t fraction;
} fields;

static inline fields extract_fields(const q7_float_lane *lane, uint32_t x) {
  int width = get_fraction_bits(lane);
  return (fields){x >> (lane->bits - 1) & 1, x >> width & get_max_exponent(lane),
                  x & ((1U << width) - 1)};
}

/* The exponent wraps. */
static inline uint32_t pack_fields(const q7_float_lane *lane, bool sign, int exponent,
                                   uint32_t fraction) {
  return (uint32_t)sign << (lane->bits - 1) |
         (uint32_t)(exponent & get_max_exponent(lane)) << get_fraction_bits(lane) | fraction;
}

static inline uint32_t make_zero(const q7_float_lane *lane, bool sign) {
  return pack_fields(lane, sign, 0, 0);
}
static inline uint32_t make_infinity(const q7_float_lane *lane, bool sign) {
  return pack_fields(lane, sign, get_max_exponent(lane), 0);
}

typedef enum { ZERO, FINITE, INFINITE, QUIET_NAN, SIGNALING_NAN } number_kind;

/* A FINITE number is significand * 2^exponent. */
typedef struct {
  number_kind kind;
  bool sign;
  int exponent;
  uint64_t significand;
} number;

static inline bool is_nan(number x) { return x.kind >= QUIET_NAN; }

/* A denormal comes out normalized. */
static inline number unpack_number(const q7_float_lane *lane, uint32_t bits) {
  fields x = extract_fields(lane, bits);
  int width = get_fraction_bits(lane), exponent = x.exponent - get_bias(lane) - width;
  uint64_t significand = x.fraction | 1U << width;
  if (x.exponent == get_max_exponent(lane)) {
    number_kind nan = x.fraction & get_quiet_bit(lane) ? QUIET_NAN : SIGNALING_NAN;
    return (number){x.fraction ? nan : INFINITE, x.sign, exponent, significand};
  }
  if (x.exponent)
    return (number){FINITE, x.sign, exponent, significand};
  if (!x.fraction)
    return (number){ZERO, x.sign, exponent, significand};
  int places = __builtin_clz(x.fraction) - (31 - width);
  return (number){FINITE, x.sign, exponent + 1 - places, x.fraction << places};
}

/* The magnitude divided by 2^places, rounded to an integer. Raises Inexact. */
uint64_t q7_round_significand(q7_float_lane *lane, q7_rounding rounding, bool sign,
                              uint64_t magnitude, int places);
/* Rounds by the lane's mode. The number is not a NaN. */
uint32_t q7_round_number(q7_float_lane *lane, number x);
/* addend + a * b, rounded once. None is a NaN. */
uint32_t q7_fuse_multiply_add(q7_float_lane *lane, number addend, number a, number b);

#endif
