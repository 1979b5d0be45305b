// Integer multiplies into an accumulator, in every form and with every pairing of signs.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

/* The references are functions of the lane, shared by the forms that set, add and subtract. */
typedef int64_t reference(int i);

static const accumulator *start(int bits) {
  return bits == 24 ? &old_w24 : bits == 48 ? &old_w48 : &old_w64;
}

static __attribute__((noinline)) void reset(int bits) { w = w2 = *start(bits); }

static __attribute__((noinline)) void expect_sum(const accumulator *actual, int bits, int sign,
                                                 reference *product) {
  for (int i = 0; i < (bits == 64 ? 16 : 1536 / bits); i++) {
    uint64_t before = bits == 24 ? start(bits)->w24[i] : start(bits)->w48[i], term = product(i);
    expect_lane(i, bits, bits == 24 ? actual->w24[i] : actual->w48[i],
                sign == 0  ? term
                : sign > 0 ? before + term
                           : before - term);
  }
}

#define SET(name, bits, product, ...)                                                              \
  RUN(V(w, w##bits) = name(__VA_ARGS__));                                                          \
  expect_sum(&w, bits, 0, product);
#define UPDATE(name, bits, sign, product, ...)                                                     \
  reset(bits);                                                                                     \
  RUN(name(V(w, w##bits), __VA_ARGS__));                                                           \
  expect_sum(&w, bits, sign, product);

/* Defines the check of a form with and without A, and perhaps with S. */
#define DEFINE(stem, tail, bits, expected, more, ...)                                              \
  static int64_t product_##stem##tail(int i) { return expected; }                                  \
  static __attribute__((noinline)) void check_##stem##tail(void) {                                 \
    SET(IVP_##stem##tail, bits, product_##stem##tail, __VA_ARGS__)                                 \
    UPDATE(IVP_##stem##A##tail, bits, 1, product_##stem##tail, __VA_ARGS__)                        \
    more(IVP_##stem##S##tail, bits, -1, product_##stem##tail, __VA_ARGS__)                         \
  }
#define CALL(stem, tail, ...) check_##stem##tail();
#define NO_S(...)

/* Field n of k, as the view t. */
#define K(t, n) ((int64_t)(__typeof__(a.t[0]))(k >> BITS(t) * (n)))
#define K32 ((int32_t)k)
#define QUAD(s, t, n)                                                                              \
  (L(a, s) * K(t, n + 3) + L(b, s) * K(t, n + 2) + L(c, s) * K(t, n + 1) + L(e, s) * K(t, n))
#define TAP(s, t, n)                                                                               \
  ((i + n < COUNT(s) ? b.s[(i + n) % COUNT(s)] : a.s[(i + n) % COUNT(s)]) * K(t, n))
#define TAPS(s, t) (TAP(s, t, 0) + TAP(s, t, 1) + TAP(s, t, 2) + TAP(s, t, 3))
#define WOVEN(odd, even) ((int64_t)(i % 2 ? odd : even).s16[i / 2])
#define FOUR(s) V(a, s), V(b, s), V(c, s), V(e, s)

#define PLAIN(X, signs, shape, bits, s, t)                                                         \
  X(MUL##signs, shape, bits, L(a, s) * L(b, t), UPDATE, V(a, s), V(b, t))

#define PAIRS(X, signs, shape, bits, s, t)                                                         \
  PLAIN(X, signs, shape, bits, s, t)                                                               \
  X(MUL##signs##P, shape, bits, L(a, s) * L(b, t) + L(c, s) * L(e, t), UPDATE, V(a, s), V(b, t),   \
    V(c, s), V(e, t))                                                                              \
  X(MUL##signs##PD, shape, bits, L(a, s) * L(b, t) - L(c, s) * L(e, t), NO_S, V(a, s), V(b, t),    \
    V(c, s), V(e, t))

#define ALL_SIGNS(X, signs, x, y)                                                                  \
  X(MUL##signs, N_2X16X32_0, 64, a.x##16 [2 * i] * L(b, y##32), UPDATE, V(a, x##16), V(b, y##32))  \
  X(MUL##signs, N_2X16X32_1, 64, a.x##16 [2 * i + 1] * L(b, y##32), UPDATE, V(a, x##16),           \
    V(b, y##32))                                                                                   \
  X(MUL##signs, HN_2X16X32_1, 64, (uint64_t)(a.x##16 [2 * i + 1] * L(b, y##32)) << 16, UPDATE,     \
    V(a, x##16), V(b, y##32))                                                                      \
  X(MUL##signs##P, N16XR16, 48, L(a, x##16) * K(y##16, 1) + L(b, x##16) * K(y##16, 0), NO_S,       \
    V(a, x##16), V(b, x##16), K32)                                                                 \
  X(MUL##signs##Q, 2N8XR8, 24, QUAD(x##8, y##8, 0), NO_S, FOUR(x##8), K32)                         \
  X(MUL##signs##Q, N16XR16, 48, QUAD(x##16, y##16, 0), NO_S, FOUR(x##16), k)

#define SIGNED_FACTORS(X, signs, x)                                                                \
  PLAIN(X, signs, N_2X32, 64, x##32, s32)                                                          \
  X(MUL##signs, 2N8XR16, 24, L(a, x##8) * K(s16, 0), NO_S, V(a, x##8), K32)                        \
  X(MUL##signs##P, 2N8XR16, 24, L(a, x##8) * K(s16, 1) + L(b, x##8) * K(s16, 0), NO_S, V(a, x##8), \
    V(b, x##8), K32)                                                                               \
  X(MUL##signs##4T, 2N8XR8, 24, TAPS(x##8, s8), NO_S, V(a, x##8), V(b, x##8), K32)                 \
  X(MUL##signs##4T, N16XR16, 48, TAPS(x##16, s16), NO_S, V(a, x##16), V(b, x##16), k)              \
  X(MUL##signs, I2NX8X16, 24, L(c, x##8) * WOVEN(a, b), NO_S, V(c, x##8), V(a, s16), V(b, s16))    \
  X(MUL##signs, I2NR8X16, 24, K(x##8, 0) * WOVEN(a, b), NO_S, K32, V(a, s16), V(b, s16))           \
  X(MUL##signs##P, I2NR8X16, 24, K(x##8, 1) * WOVEN(a, b) + K(x##8, 0) * WOVEN(c, e), NO_S, K32,   \
    FOUR(s16))

#define WIDENING(X, u, shape, bits, s)                                                             \
  X(ADDW##u, shape, bits, L(a, s) + L(b, s), NO_S, V(a, s), V(b, s))                               \
  X(SUBW##u, shape, bits, L(a, s) - L(b, s), NO_S, V(a, s), V(b, s))

static int64_t complex_part(int i, int64_t sign) {
  const int16_t *x = &a.s16[i & ~1], *y = &b.s16[i & ~1];
  return i % 2 ? x[1] * y[0] + sign * x[0] * y[1] : x[0] * y[0] - sign * x[1] * y[1];
}

// clang-format off
#define FORMS(X)                                                                                   \
  PAIRS(X, , 2NX8, 24, s8, s8) PAIRS(X, , NX16, 48, s16, s16)                                      \
  PAIRS(X, US, 2NX8, 24, u8, s8) PAIRS(X, US, NX16, 48, u16, s16)                                  \
  PAIRS(X, UU, 2NX8, 24, u8, u8) PAIRS(X, UU, NX16, 48, u16, u16)                                  \
  ALL_SIGNS(X, , s, s) ALL_SIGNS(X, US, u, s) ALL_SIGNS(X, SU, s, u) ALL_SIGNS(X, UU, u, u)        \
  SIGNED_FACTORS(X, , s) SIGNED_FACTORS(X, US, u)                                                  \
  WIDENING(X, , 2NX8, 24, s8) WIDENING(X, , NX16, 48, s16)                                         \
  WIDENING(X, U, 2NX8, 24, u8) WIDENING(X, U, NX16, 48, u16)                                       \
  X(MULQ, N16XR8, 48, QUAD(s16, s8, 0), NO_S, FOUR(s16), K32)                                      \
  X(MUL4T, N16XR8, 48, TAPS(s16, s8), NO_S, V(a, s16), V(b, s16), K32)                             \
  X(MUL, NX16C, 48, complex_part(i, 1), UPDATE, V(a, s16), V(b, s16))                              \
  X(MUL, NX16J, 48, complex_part(i, -1), UPDATE, V(a, s16), V(b, s16))
// clang-format on

FORMS(DEFINE)

#define DUAL(signs, s, t)                                                                          \
  RUN(IVP_DMUL##signs##Q2N8XR8(V(w2, w24), V(w, w24), FOUR(s), k));                                \
  EACH(64, 24, L(w, w24), QUAD(s, t, 0));                                                          \
  EACH(64, 24, L(w2, w24), QUAD(s, t, 4));                                                         \
  reset(24);                                                                                       \
  RUN(IVP_DMUL##signs##QA2N8XR8(V(w2, w24), V(w, w24), FOUR(s), k));                               \
  EACH(64, 24, L(w, w24), L(old_w24, w24) + QUAD(s, t, 0));                                        \
  EACH(64, 24, L(w2, w24), L(old_w24, w24) + QUAD(s, t, 4))

static void check_all(void) {
  FORMS(CALL)
  DUAL(, s8, s8);
  DUAL(US, u8, s8);
  DUAL(SU, s8, u8);
  DUAL(UU, u8, u8);
}
