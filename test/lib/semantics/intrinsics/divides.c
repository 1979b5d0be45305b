// Whole chains of divide steps, against C's / and %.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

#define CHAIN(first, later, steps, t, dividend, divisor, odd)                                      \
  RUN(first##_4STEP0(V(d, t), V(d2, t), V(dividend, t), V(c, divisor), odd);                       \
      for (int step = 2; step < steps; step++)                                                     \
          later##_4STEP(V(d, t), V(d2, t), V(c, divisor), odd);                                    \
      later##_4STEPN(V(d, t), V(d2, t), V(c, divisor), odd))

#define SHORT(sign, t, odd)                                                                        \
  CHAIN(IVP_DIVNX16##sign, IVP_DIVNX16##sign, 4, t, a, t, odd);                                    \
  EXPECT_D(t, i % 2 == odd ? L(a, t) / L(c, t) : 0);                                               \
  EACH(32, 16, L(d2, t), i % 2 == odd ? L(a, t) % L(c, t) : 0)

#define LONG(sign, t, half, odd)                                                                   \
  CHAIN(IVP_DIVN_2X32X16##sign, IVP_DIVN_2X32X16##sign, 8, t, a, half, odd);                       \
  EXPECT_D(t, L(a, t) / c.half[2 * i + odd]);                                                      \
  EACH(16, 16, d2.half[2 * i + odd], L(a, t) % c.half[2 * i + odd])

static void check_all(void) {
  for (int i = 0; i < 32; i++) {
    c.u16[i] += !c.u16[i];
    e.u16[i] %= c.u16[i];
  }
  SHORT(U, u16, 0);
  SHORT(U, u16, 1);
  SHORT(S, s16, 0);
  SHORT(S, s16, 1);
  LONG(U, u32, u16, 0);
  LONG(U, u32, u16, 1);
  LONG(S, s32, s16, 0);
  LONG(S, s32, s16, 1);
  CHAIN(IVP_DIVNX16Q, IVP_DIVNX16U, 3, u16, e, u16, 1);
  EXPECT_D(u16, i % 2 ? (L(e, u16) << 12) / L(c, u16) : 0);
}
