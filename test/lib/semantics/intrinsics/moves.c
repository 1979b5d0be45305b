// Constants, moves of one element, and permutations.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

/* Lane `index` of b followed by a. */
#define PAIR(t, index) ((index) / COUNT(t) % 2 ? a : b).t[(index) % COUNT(t)]

static int lanes_below(int lane) { return lane ? __builtin_popcountll(p.bits << (64 - lane)) : 0; }

#define EVERY_WIDTH(shape, s, u, lanes)                                                            \
  VECTOR(s, IVP_SEQ##shape(), i);                                                                  \
  VECTOR(s, IVP_MOV##shape##T(V(a, s), V(b, s), V(p, s)), BIT(p) ? L(a, s) : L(b, s));             \
  VECTOR(s, IVP_REP##shape(V(a, s), 13), a.s[13]);                                                 \
  MERGING(s, IVP_REP##shape##T(V(d, s), V(a, s), 9, V(p, s)), a.s[9]);                             \
  SCALAR(IVP_SELS##shape(V(a, s), 15), a.s[15]);                                                   \
  SCALAR((__typeof__(a.s[0]))IVP_EXTR##shape(V(a, s), 5), a.s[5]);                                 \
  SCALAR((__typeof__(a.s[0]))IVP_EXTRPR##shape(V(a, s), 6), a.s[6]);                               \
  VECTOR(s, IVP_SEL##shape(V(a, s), V(b, s), V(c, s)), PAIR(s, c.u[i]));                           \
  MERGING(s, IVP_SEL##shape##T(V(d, s), V(a, s), V(b, s), V(c, s), V(p, s)), PAIR(s, c.u[i]));     \
  VECTOR(s, IVP_SHFL##shape(V(a, s), V(c, s)), a.s[c.u[i] % COUNT(s)]);                            \
  RUN(IVP_SQZ##lanes(V(d, s), size, V(p, s)));                                                     \
  EACH(COUNT(s), BITS(s), BIT(p) ? d.s[lanes_below(i)] : i, i);                                    \
  expect_lane(0, 32, size, lanes_below(COUNT(s)) * BITS(s) / 8);                                   \
  RUN(IVP_UNSQZ##lanes(V(d, s), size, V(p, s)));                                                   \
  EACH(COUNT(s), BITS(s), BIT(p) ? L(d, s) : lanes_below(i), lanes_below(i));                      \
  expect_lane(0, 32, size, lanes_below(COUNT(s)) * BITS(s) / 8);

#define PICKED(s, half) PAIR(s, c.u8[(2 * i + half) * BITS(s) / 16])
#define ENABLED(s, half) (p.bits >> (2 * i + half) * BITS(s) / 16 & 1)

#define DUAL_SELECTS(shape, s, u, lanes)                                                           \
  RUN(IVP_DSEL##shape(V(d2, s), V(d, s), V(a, s), V(b, s), V(c, s8)));                             \
  EXPECT_D(s, PICKED(s, 0));                                                                       \
  EACH(COUNT(s), BITS(s), L(d2, s), PICKED(s, 1));                                                 \
  RUN(IVP_DSEL##shape##T(V(d2, s), V(d, s), V(a, s), V(b, s), V(c, s8), V(p, s8)));                \
  EXPECT_D(s, ENABLED(s, 0) ? PICKED(s, 0) : L(old, s));                                           \
  EACH(COUNT(s), BITS(s), L(d2, s), ENABLED(s, 1) ? PICKED(s, 1) : L(old, s));

static uint32_t word_at(int byte) {
  uint32_t word = 0;
  for (int i = 0; i < 4 && byte + i < 64; i++)
    word |= (uint32_t)a.u8[byte + i] << 8 * i;
  return word;
}

static void check_scalars(void) {
  VECTOR(s8, IVP_MOVVA8(n), n);
  VECTOR(s16, IVP_MOVVA16(n), n);
  VECTOR(s32, IVP_MOVVA32(n), n);
  VECTOR(s8, IVP_MOVVINT8(63), 63);
  VECTOR(s16, IVP_MOVVINT16(5), 5);
  VECTOR(s16, IVP_MOVPINT16(16), 0x4000);
  VECTOR(s16, IVP_MOVPA16(n), (int64_t)n * 1024);
  SCALAR(IVP_MOVAV8(V(a, s8)), a.s8[0]);
  SCALAR(IVP_MOVAV16(V(a, s16)), a.s16[0]);
  SCALAR(IVP_MOVAV32(V(a, s32)), a.s32[0]);
  SCALAR(IVP_MOVAVU8(V(a, u8)), a.u8[0]);
  SCALAR(IVP_MOVAVU16(V(a, u16)), a.u16[0]);
  SCALAR(IVP_MOVPRA32(n), n);
  SCALAR(IVP_MOVPRPR(k), k);
  SCALAR(IVP_EXTRPR64N_4X64(V(a, s32), 3), a.s64[3]);
  SCALAR(IVP_DEXTRPRN_2X32(V(a, s32), V(b, s32), 2, 11), (uint64_t)a.u32[2] << 32 | b.u32[11]);
  SCALAR((uint32_t)IVP_EXTRVRN_2X32(V(a, s32), 56 + current_round), word_at(56 + current_round));
  SCALAR((uint32_t)IVP_EXTRPRVRN_2X32(V(a, s32), n & 63), word_at(n & 63));
  RUN(V(d, s8) = IVP_MOVVPR(k));
  EXPECT_D(s64, k);
}

#define UNPACK(sign, x)                                                                            \
  VECTOR(x##16, IVP_UNPK##sign##2NX8_0(V(a, x##8)), a.x##8 [2 * i]);                               \
  VECTOR(x##16, IVP_UNPK##sign##2NX8_1(V(a, x##8)), a.x##8 [2 * i + 1]);                           \
  VECTOR(x##32, IVP_UNPK##sign##NX16_L(V(a, x##16)), a.x##16 [i]);                                 \
  VECTOR(x##32, IVP_UNPK##sign##NX16_H(V(a, x##16)), a.x##16 [16 + i])

static void check_all(void) {
  int size;
  FOR_ALL_WIDTHS(EVERY_WIDTH)
  FOR_16(DUAL_SELECTS)
  FOR_32(DUAL_SELECTS)
  VECTOR(s8, IVP_MOVVV(V(a, s8)), L(a, s8));
  VECTOR(s8, IVP_DCMPRS2NX8(V(a, s8), V(p, s8)), a.s8[BIT(p) ? lanes_below(i) : 63]);
  UNPACK(S, s);
  UNPACK(U, u);
  check_scalars();
}
