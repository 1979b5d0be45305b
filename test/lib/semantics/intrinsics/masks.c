// Operations on masks.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

#define LOGIC(name, t, expected) MASK(t, name(V(p, t), V(q, t)), (expected) & 1)

#define EVERY_WIDTH(shape, s, u, lanes)                                                            \
  LOGIC(IVP_ANDB##lanes, s, BIT(p) & BIT(q));                                                      \
  LOGIC(IVP_ORB##lanes, s, BIT(p) | BIT(q));                                                       \
  LOGIC(IVP_XORB##lanes, s, BIT(p) ^ BIT(q));                                                      \
  LOGIC(IVP_ANDNOTB##lanes, s, BIT(p) & ~BIT(q));                                                  \
  LOGIC(IVP_ORNOTB##lanes, s, BIT(p) | ~BIT(q));                                                   \
  MASK(s, IVP_NOTB##lanes(V(p, s)), !BIT(p));                                                      \
  MASK(s, IVP_MB##lanes(V(p, s)), BIT(p));                                                         \
  MASK(s, IVP_LTR##lanes(n), i < (n & (COUNT(s) - 1)));                                            \
  MASK(s, IVP_LTRS##lanes(n % 80), i < n % 80);                                                    \
  MASK(s, IVP_LTR##lanes##I(11), i < 11);                                                          \
  SCALAR(IVP_MOVAB1(IVP_RORB##lanes(V(sparse, s))), sparse.bits << (64 - COUNT(s)) != 0);          \
  SCALAR(IVP_MOVAB1(IVP_RANDB##lanes(V(dense, s))), sparse.bits << (64 - COUNT(s)) == 0);          \
  MASK(s, IVP_EXTBI##shape(V(a, s), 6), L(a, s) >> 6 & 1);                                         \
  RUN(IVP_INJBI##shape(V(d, s), V(p, s), 7));                                                      \
  EXPECT_D(s, (L(old, s) & ~0x80) | BIT(p) << 7);

#define EXTEND_BIT(count)                                                                          \
  RUN(V(f, s8) = IVP_EXT0IB(IVP_MOVBA1(n), count));                                                \
  EACH(count, 2, BIT(f), n & 1)

static void check_single_bits(void) {
  int x = n, y = k;
  SCALAR(IVP_MOVAB1(IVP_MOVBA1(x)), x & 1);
  SCALAR(IVP_MOVAB1(IVP_NOTB1(IVP_MOVBA1(x))), ~x & 1);
  SCALAR(IVP_MOVAB1(IVP_ANDNOTB1(IVP_MOVBA1(x), IVP_MOVBA1(y))), x & ~y & 1);
  SCALAR(IVP_MOVAB1(IVP_ORNOTB1(IVP_MOVBA1(x), IVP_MOVBA1(y))), (x | ~y) & 1);
  EXTEND_BIT(1);
  EXTEND_BIT(4);
  EXTEND_BIT(64);
}

static void check_all(void) {
  mask sparse = {.bits = current_round ? 1ULL << (n & 63) : 0}, dense = {.bits = ~sparse.bits};
  FOR_ALL_WIDTHS(EVERY_WIDTH)
  MASK(s8, IVP_JOINBN(V(p, s16), V(q, s16)), (i < 32 ? q.bits >> i : p.bits >> (i - 32)) & 1);
  MASK(s16, IVP_JOINBN_2(V(p, s32), V(q, s32)), (i < 16 ? q.bits >> i : p.bits >> (i - 16)) & 1);
  MASK(s16, IVP_EXTRACTBL2N(V(p, s8)), BIT(p));
  MASK(s16, IVP_EXTRACTBH2N(V(p, s8)), p.bits >> (32 + i) & 1);
  MASK(s32, IVP_EXTRACTBLN(V(p, s16)), BIT(p));
  MASK(s32, IVP_EXTRACTBHN(V(p, s16)), p.bits >> (16 + i) & 1);
  check_single_bits();
}
