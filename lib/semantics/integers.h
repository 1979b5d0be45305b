/* Defines the functions of generic/ for the six integer vector types of a vector. */
#ifndef Q7_LIB_SEMANTICS_INTEGERS_H
#define Q7_LIB_SEMANTICS_INTEGERS_H

/* What generic/ is written in, given BITS, COUNT and SIGN. */
#define V VECTOR_OF(SIGN, BITS, COUNT)
#define SIGNED VECTOR_OF(s, BITS, COUNT)
#define UNSIGNED VECTOR_OF(u, BITS, COUNT)
#define LANE __typeof__((V){0}[0])
#define BYTES (BITS / 8)
#define IS_SIGNED ((LANE)(-1) < 0)
#define HIGHEST ((LANE)(UINT32_MAX >> (32 - BITS + IS_SIGNED)))
#define LOWEST ((LANE)~HIGHEST)

/* How a shift by a vector treats its amounts. */
enum { LEFTWARD = 0, RIGHTWARD = 1, ARITHMETIC = 2, SATURATING = 4 };

#define BITS 32
#define COUNT 16
#define ACCUMULATOR_BITS 64
#define HALF_BITS 16
#include "lib/semantics/generic/both_signs.h"

#define BITS 16
#define COUNT 32
#define ACCUMULATOR_BITS 64
#define HALF_BITS 8
#define DOUBLE_BITS 32
#define HALF_COUNT 16
#include "lib/semantics/generic/both_signs.h"

#define BITS 8
#define COUNT 64
#define ACCUMULATOR_BITS 32
#define DOUBLE_BITS 16
#define HALF_COUNT 32
#include "lib/semantics/generic/both_signs.h"

INLINED s16x32 multiply_low(s16x32 a, s16x32 b) { return (u16x32)a * (u16x32)b; }

INLINED int32_t add_modulo(uint32_t a, uint32_t step_and_modulus) {
  uint32_t sum = (a & 0xffff) + (step_and_modulus & 0xffff), modulus = step_and_modulus >> 16;
  return (sum >= modulus ? sum - modulus : sum) & 0xffff;
}

#endif
