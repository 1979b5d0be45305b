// Shifts, rotates and leading-bit counts.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

/* Leftward for a positive amount. Past 32 places nothing more changes. */
static int64_t shift(int64_t x, int64_t places) {
  return places < 0 ? x >> min(-places, 32) : (int64_t)((uint64_t)x << min(places, 32));
}

static int64_t rotate(int bits, int64_t x, int64_t places) {
  places &= bits - 1;
  return x >> places | shift(x, bits - places);
}

static int leading_zeros(int bits, int64_t x) { return x ? leading_zeros(bits - 1, x >> 1) : bits; }

#define BY_IMMEDIATE(shape, s, u, amount)                                                          \
  VECTOR(s, IVP_SLLI##shape(V(a, s), amount), shift(L(a, s), amount));                             \
  VECTOR(s, IVP_SRLI##shape(V(a, s), amount), L(a, u) >> amount);                                  \
  VECTOR(s, IVP_SRAI##shape(V(a, s), amount), L(a, s) >> amount);                                  \
  VECTOR(s, IVP_ROTRI##shape(V(a, s), amount), rotate(BITS(s), L(a, u), amount));

#define WIDE_WIDTHS(shape, s, u, lanes)                                                            \
  for (int i = 0; i < COUNT(s); i++)                                                               \
    c.s[i] = draw_random_word() % (4 * BITS(s)) - 2 * BITS(s);                                     \
  VECTOR(s, IVP_SLL##shape(V(a, s), V(c, s)), shift(L(a, u), L(c, s)));                            \
  VECTOR(s, IVP_SRL##shape(V(a, s), V(c, s)), shift(L(a, u), -L(c, s)));                           \
  VECTOR(s, IVP_SLA##shape(V(a, s), V(c, s)), shift(L(a, s), L(c, s)));                            \
  VECTOR(s, IVP_SRA##shape(V(a, s), V(c, s)), shift(L(a, s), -L(c, s)));                           \
  VECTOR(s, IVP_SLS##shape(V(a, s), V(c, s)), saturate(BITS(s), shift(L(a, s), L(c, s))));         \
  VECTOR(s, IVP_SRS##shape(V(a, s), V(c, s)), saturate(BITS(s), shift(L(a, s), -L(c, s))));        \
  VECTOR(s, IVP_SLSI##shape(V(a, s), 5), saturate(BITS(s), shift(L(a, s), 5)));                    \
  VECTOR(s, IVP_ROTR##shape(V(a, s), V(b, s)), rotate(BITS(s), L(a, u), L(b, u)));                 \
  VECTOR(s, IVP_NSAU##shape(V(a, s)), leading_zeros(BITS(s), L(a, u)));                            \
  VECTOR(s, IVP_NSA##shape(V(a, s)), leading_zeros(BITS(s), max(L(a, s), ~L(a, s))) - 1);

static void check_all(void) {
  BY_IMMEDIATE(2NX8, s8, u8, 3)
  BY_IMMEDIATE(2NX8, s8, u8, 7)
  BY_IMMEDIATE(NX16, s16, u16, 0)
  BY_IMMEDIATE(NX16, s16, u16, 13)
  BY_IMMEDIATE(N_2X32, s32, u32, 1)
  BY_IMMEDIATE(N_2X32, s32, u32, 31)
  FOR_16(WIDE_WIDTHS)
  FOR_32(WIDE_WIDTHS)
}
