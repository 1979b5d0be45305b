// Integer arithmetic and logic, with their predicated forms.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

#define AB(t) V(a, t), V(b, t)
#define BINARY(name, t, expected) VECTOR(t, name(AB(t)), expected)
#define PREDICATED(name, t, expected)                                                              \
  BINARY(name, t, expected);                                                                       \
  MERGING(t, name##T(V(d, t), AB(t), V(p, t)), expected)

static int64_t sign(int64_t x) { return (x > 0) - (x < 0); }

#define EVERY_WIDTH(shape, s, u, lanes)                                                            \
  PREDICATED(IVP_ADD##shape, s, L(a, s) + L(b, s));                                                \
  PREDICATED(IVP_SUB##shape, s, L(a, s) - L(b, s));                                                \
  VECTOR(s, IVP_NEG##shape(V(a, s)), -L(a, s));                                                    \
  VECTOR(s, IVP_ABS##shape(V(a, s)), absolute(L(a, s)));                                           \
  BINARY(IVP_MIN##shape, s, min(L(a, s), L(b, s)));                                                \
  BINARY(IVP_MAX##shape, s, max(L(a, s), L(b, s)));                                                \
  BINARY(IVP_MINU##shape, u, min(L(a, u), L(b, u)));                                               \
  BINARY(IVP_MAXU##shape, u, max(L(a, u), L(b, u)));                                               \
  BINARY(IVP_AND##shape, s, L(a, s) & L(b, s));                                                    \
  BINARY(IVP_OR##shape, s, L(a, s) | L(b, s));                                                     \
  BINARY(IVP_XOR##shape, s, L(a, s) ^ L(b, s));                                                    \
  VECTOR(s, IVP_NOT##shape(V(a, s)), ~L(a, s));

#define NARROW_WIDTHS(shape, s, u, lanes)                                                          \
  BINARY(IVP_ABSSUB##shape, s, absolute(L(a, s) - L(b, s)));                                       \
  BINARY(IVP_ABSSUBU##shape, u, absolute(L(a, u) - L(b, u)));                                      \
  BINARY(IVP_AVG##shape, s, (L(a, s) + L(b, s)) >> 1);                                             \
  BINARY(IVP_AVGU##shape, u, (L(a, u) + L(b, u)) >> 1);                                            \
  BINARY(IVP_AVGR##shape, s, (L(a, s) + L(b, s) + 1) >> 1);                                        \
  BINARY(IVP_AVGRU##shape, u, (L(a, u) + L(b, u) + 1) >> 1);

#define A L(a, s16)
#define B L(b, s16)

static void check_16_bit_forms(void) {
  PREDICATED(IVP_ADDSNX16, s16, saturate(16, A + B));
  PREDICATED(IVP_SUBSNX16, s16, saturate(16, A - B));
  PREDICATED(IVP_MINNX16, s16, min(A, B));
  PREDICATED(IVP_MAXNX16, s16, max(A, B));
  PREDICATED(IVP_MINUNX16, u16, min(L(a, u16), L(b, u16)));
  PREDICATED(IVP_MAXUNX16, u16, max(L(a, u16), L(b, u16)));
  MERGING(s16, IVP_NEGNX16T(V(d, s16), V(a, s16), V(p, s16)), -A);
  MERGING(s16, IVP_NEGSNX16T(V(d, s16), V(a, s16), V(p, s16)), saturate(16, -A));
  VECTOR(s16, IVP_NEGSNX16(V(a, s16)), saturate(16, -A));
  VECTOR(s16, IVP_ABSSNX16(V(a, s16)), saturate(16, absolute(A)));
  BINARY(IVP_MULSGNNX16, s16, sign(A) * B);
  BINARY(IVP_MULSGNSNX16, s16, saturate(16, sign(A) * B));

  BINARY(IVP_MULNX16PACKL, s16, A * B);
  RUN(IVP_MULANX16PACKL(V(d, s16), AB(s16)));
  EXPECT_D(s16, L(old, s16) + A * B);
  RUN(IVP_MULSNX16PACKL(V(d, s16), AB(s16)));
  EXPECT_D(s16, L(old, s16) - A * B);
  MERGING(s16, IVP_MULANX16PACKLT(V(d, s16), AB(s16), V(p, s16)), L(old, s16) + A * B);
}

static void check_all(void) {
  FOR_ALL_WIDTHS(EVERY_WIDTH)
  FOR_8(NARROW_WIDTHS)
  FOR_16(NARROW_WIDTHS)
  check_16_bit_forms();
  BINARY(IVP_MULSGNN_2X32, s32, sign(L(a, s32)) * L(b, s32));
  VECTOR(s8, IVP_POPC2NX8(V(a, s8)), __builtin_popcount(a.u8[i]));

  int modulus = a.u16[0] | 1, position = a.u16[1] % modulus, step = a.u16[2] % modulus;
  SCALAR(IVP_ADDMOD16U(position, (unsigned)modulus << 16 | step), (position + step) % modulus);
}
