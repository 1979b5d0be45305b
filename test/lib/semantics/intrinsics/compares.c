// Compares, and arithmetic that also sets a flag for each lane.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

#define COMPARE(name, t, relation) MASK(t, name(V(a, t), V(b, t)), L(a, t) relation L(b, t))

#define FLAGGED(name, t, flag, expected)                                                           \
  RUN(name(V(f, t), V(d, t), V(a, t), V(b, t)));                                                   \
  EXPECT_F(t, flag);                                                                               \
  EXPECT_D(t, expected)

#define EVERY_WIDTH(shape, s, u, lanes)                                                            \
  COMPARE(IVP_EQ##shape, s, ==);                                                                   \
  COMPARE(IVP_NEQ##shape, s, !=);                                                                  \
  COMPARE(IVP_LT##shape, s, <);                                                                    \
  COMPARE(IVP_LE##shape, s, <=);                                                                   \
  COMPARE(IVP_LTU##shape, u, <);                                                                   \
  COMPARE(IVP_LEU##shape, u, <=);                                                                  \
  FLAGGED(IVP_BMAX##shape, s, L(a, s) > L(b, s), max(L(a, s), L(b, s)));                           \
  FLAGGED(IVP_BMIN##shape, s, L(a, s) < L(b, s), min(L(a, s), L(b, s)));                           \
  FLAGGED(IVP_BMAXU##shape, u, L(a, u) > L(b, u), max(L(a, u), L(b, u)));                          \
  FLAGGED(IVP_BMINU##shape, u, L(a, u) < L(b, u), min(L(a, u), L(b, u)));                          \
  RUN(IVP_BABS##shape(V(f, s), V(d, s), V(a, s)));                                                 \
  EXPECT_F(s, L(a, s) < 0);                                                                        \
  EXPECT_D(s, absolute(L(a, s)));

#define NARROW_WIDTHS(shape, s, u, lanes)                                                          \
  FLAGGED(IVP_BABSSUB##shape, s, L(a, s) < L(b, s), absolute(L(a, s) - L(b, s)));                  \
  FLAGGED(IVP_BABSSUBU##shape, u, L(a, u) < L(b, u), absolute(L(a, u) - L(b, u)));

static int overflows(int64_t x) { return x != saturate(16, x); }
static int64_t normalized(int64_t x) { return x >> overflows(x); }

static void check_flag_states(void) {
  RUN(IVP_MOVFSV(V(a, s8)); V(d, s8) = IVP_MOVVFS());
  EXPECT_D(s8, L(a, s8));

  /* Sparse, so that some lanes are clear in all eight. */
  for (int i = 0; i < 64; i++)
    c.u8[i] = a.u8[i] & b.u8[i] & e.u8[i] & old.u8[i];
  RUN(IVP_MOVFSV(V(c, s8)); V(f, s8) = IVP_BORFS2N());
  EXPECT_F(s8, c.u8[i] != 0);
  RUN(IVP_MOVFSV(V(c, s8)); V(f, s8) = IVP_BNORFS2N());
  EXPECT_F(s8, c.u8[i] == 0);

#define FLAG_STATE(n)                                                                              \
  RUN(IVP_MOVFSV(V(e, s8)); IVP_FS##n##LTU2NX8(V(a, u8), V(b, u8)); V(d, s8) = IVP_MOVVFS());      \
  EXPECT_D(s8, (e.u8[i] & ~(1 << n)) | (a.u8[i] < b.u8[i]) << n);
  FLAG_STATE(0)
  FLAG_STATE(1) FLAG_STATE(2) FLAG_STATE(3) FLAG_STATE(4) FLAG_STATE(5) FLAG_STATE(6) FLAG_STATE(7)
}

static void check_all(void) {
  FOR_ALL_WIDTHS(EVERY_WIDTH)
  FOR_8(NARROW_WIDTHS)
  FOR_16(NARROW_WIDTHS)
  FLAGGED(IVP_BADDNORMNX16, s16, overflows(L(a, s16) + L(b, s16)),
          normalized(L(a, s16) + L(b, s16)));
  FLAGGED(IVP_BSUBNORMNX16, s16, overflows(L(a, s16) - L(b, s16)),
          normalized(L(a, s16) - L(b, s16)));
  RUN(IVP_BXORABSSUBU2NX8(V(f, u8), V(d, u8), V(a, u8), V(b, u8), V(p, u8)));
  EXPECT_F(u8, BIT(p) ^ (L(a, u8) < L(b, u8)));
  EXPECT_D(u8, absolute(L(a, u8) - L(b, u8)));
  check_flag_states();
}
