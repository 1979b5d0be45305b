// Packs and the other moves between accumulators and vectors.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

static int64_t rounded(int64_t x, int places) {
  return places ? (x >> places) + (x >> (places - 1) & 1) : x;
}

#define W(t) V(old_##t, t)
#define LANE(t, index) ((int64_t)old_##t.t[index])

/* By a scalar amount, then by a vector of them. */
#define PACK(rule, shape, wide, index, s, t, limit, expected)                                      \
  n = draw_random_word() % (limit + 1);                                                            \
  for (int i = 0; i < COUNT(s); i++)                                                               \
    c.s[i] = draw_random_word() % (limit + 1);                                                     \
  VECTOR(t, IVP_PACKVR##rule##shape(W(wide), n), expected(BITS(s), LANE(wide, index), n));         \
  VECTOR(t, IVP_PACKV##rule##shape(W(wide), V(c, s)), expected(BITS(s), LANE(wide, index), c.s[i]))

#define SIGNED(bits, x, places) saturate(bits, rounded(x, places))
#define UNSIGNED(bits, x, places) max(0, min(rounded(x, places), (1 << bits) - 1))
#define WRAPPING(bits, x, places) ((x) >> (places))

#define PACKS(shape, wide, index, s, limit)                                                        \
  PACK(, shape, wide, index, s, s, limit, SIGNED);                                                 \
  PACK(NR, shape, wide, index, s, s, limit, WRAPPING)

static void check_variable_packs(void) {
  PACKS(2NX24, w24, i, s8, 23);
  PACKS(2NX24_0, w24, 2 * i, s16, 23);
  PACKS(2NX24_1, w24, 2 * i + 1, s16, 23);
  PACKS(NX48, w48, i, s16, 32);
  PACKS(NX48_0, w48, 2 * i, s32, 32);
  PACKS(NX48_1, w48, 2 * i + 1, s32, 32);
  PACKS(N_2X64W, w64, i, s32, 54);
  PACK(U, 2NX24, w24, i, s8, u8, 23, UNSIGNED);
  PACK(U, 2NX24_0, w24, 2 * i, s16, u16, 23, UNSIGNED);
  PACK(U, 2NX24_1, w24, 2 * i + 1, s16, u16, 23, UNSIGNED);
  VECTOR(s8, IVP_PACKVR2NX24(W(w24), 40), SIGNED(8, LANE(w24, i), 23));
}

static void check_fixed_packs(void) {
  VECTOR(s8, IVP_PACKL2NX24(W(w24)), LANE(w24, i));
  VECTOR(s16, IVP_PACKL2NX24_0(W(w24)), LANE(w24, 2 * i));
  VECTOR(s16, IVP_PACKL2NX24_1(W(w24)), LANE(w24, 2 * i + 1));
  VECTOR(s16, IVP_PACKLNX48(W(w48)), LANE(w48, i));
  VECTOR(s16, IVP_PACKMNX48(W(w48)), LANE(w48, i) >> 16);
  VECTOR(s16, IVP_PACKPNX48(W(w48)), rounded(LANE(w48, i), 10));
  VECTOR(s16, IVP_PACKQNX48(W(w48)), rounded(LANE(w48, i), 15));
  VECTOR(s32, IVP_PACKLN_2X96(W(w64)), LANE(w64, i));
  VECTOR(s32, IVP_PACKHN_2X64W(W(w64)), LANE(w64, i) >> 32);
}

#define HALF(part, n)                                                                              \
  VECTOR(s16, IVP_CVT16S2NX24##part(W(w24)), saturate(16, LANE(w24, 32 * n + i)));                 \
  VECTOR(u16, IVP_CVT16U2NX24##part(W(w24)), LANE(w24, 32 * n + i));                               \
  VECTOR(s32, IVP_CVT32SNX48##part(W(w48)), saturate(32, LANE(w48, 16 * n + i)));                  \
  VECTOR(u32, IVP_CVT32UNX48##part(W(w48)), LANE(w48, 16 * n + i))

#define QUARTER(part, n)                                                                           \
  VECTOR(s32, IVP_CVT32S2NX24##part(W(w24)), LANE(w24, 16 * n + i));                               \
  RUN(V(d, s8) = IVP_CVT64SNX48##part(W(w48)));                                                    \
  EXPECT_D(s64, LANE(w48, 8 * n + i))

static void check_read_outs(void) {
  HALF(L, 0);
  HALF(H, 1);
  QUARTER(LL, 0);
  QUARTER(LH, 1);
  QUARTER(HL, 2);
  QUARTER(HH, 3);
}

/* Lane `index` of b followed by a. */
#define PAIR(t, index)                                                                             \
  ((int64_t)((index) < COUNT(t) ? b.t[(index) % COUNT(t)] : a.t[(index) % COUNT(t)]))
#define FILL(wide, bits, statement, expected)                                                      \
  w = old_##wide;                                                                                  \
  RUN(statement);                                                                                  \
  EACH(bits == 64 ? 16 : 1536 / bits, bits, L(w, wide), expected)

static void check_fills(void) {
  FILL(w24, 24, V(w, w24) = IVP_CVT24S2NX16(V(a, s16), V(b, s16)), PAIR(s16, i));
  FILL(w24, 24, V(w, w24) = IVP_CVT24U2NX16(V(a, u16), V(b, u16)), PAIR(u16, i));
  FILL(w48, 48, V(w, w48) = IVP_CVT48SNX32(V(a, s32), V(b, s32)), PAIR(s32, i));
  FILL(w48, 48, V(w, w48) = IVP_CVT48UNX32(V(a, u32), V(b, u32)), PAIR(u32, i));
  FILL(w64, 64, V(w, w64) = IVP_CVT96UN_2X64(V(a, s8), V(b, s8)), PAIR(s64, i));
  FILL(w48, 48, V(w, w48) = IVP_CVT48SNX32L(V(a, s32)), i < 16 ? L(a, s32) : 0);
  FILL(w48, 48, V(w, w48) = IVP_CVT48UNX32L(V(a, u32)), i < 16 ? L(a, u32) : 0);
  FILL(w24, 24, V(w, w24) = IVP_CVT24UNX32L(V(a, s32), V(b, s32)), i < 32 ? PAIR(s32, i) : 0);
  FILL(w24, 24, IVP_CVT24UNX32H(V(w, w24), V(a, s32), V(b, s32)),
       i < 32 ? LANE(w24, i) : PAIR(s32, i - 32));
  FILL(w48, 48, V(w, w48) = IVP_CVT48UN_2X64L(V(a, s8), V(b, s8)), i < 16 ? PAIR(s64, i) : 0);
  FILL(w48, 48, IVP_CVT48UN_2X64H(V(w, w48), V(a, s8), V(b, s8)),
       i < 16 ? LANE(w48, i) : PAIR(s64, i - 16));
  FILL(w24, 24, V(w, w24) = IVP_CVT24U32(V(a, u32)), i ? 0 : a.u32[0]);
  FILL(w48, 48, V(w, w48) = IVP_CVT48U64(V(a, s8)), i ? 0 : a.s64[0]);
  FILL(w64, 64, V(w, w64) = IVP_CVT96U64(V(a, s8)), i ? 0 : a.s64[0]);
  FILL(w48, 48, V(w, w48) = IVP_MOVWW(W(w48)), LANE(w48, i));
  FILL(w48, 48, IVP_DECNEGWNX48(V(w, w48)), LANE(w48, i) - (LANE(w48, i) < 0));
}

static void check_all(void) {
  check_variable_packs();
  check_fixed_packs();
  check_read_outs();
  check_fills();
}
