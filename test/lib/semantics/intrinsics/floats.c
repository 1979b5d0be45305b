// Floating point in its three forms. The reference is double, which is software on this core.
// RUN: %clang -O0 "%s" -o "%t.0" -lm && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" -lm && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/floats.h"

#define FUSED(name, scalar, shape, suffix, t, expected)                                            \
  FORMS(IVP_##name##shape, XT_##scalar##suffix, UPDATING, t, t, TWO,                               \
        encode_float(BITS(t), expected))

#define VECTOR_COMPARE(name, shape, t, expected)                                                   \
  MASK(t, IVP_##name##shape(V(a, t), V(b, t)), expected);                                          \
  RUN(IVP_##name##shape##T(V(f, t), V(a, t), V(b, t), V(p, t)));                                   \
  EXPECT_F(t, BIT(p) ? (expected) : BIT(old_f))
#define COMPARE(name, shape, suffix, t, expected)                                                  \
  VECTOR_COMPARE(name, shape, t, expected);                                                        \
  RUN(scalar = IVP_MOVAB1(XT_##name##suffix(FIRST(a, t), FIRST(b, t))));                           \
  EACH(1, 2, scalar, expected)

static double larger(double u, double v) {
  return isnan(u) ? v : isnan(v) || u > v || (u == v && !signbit(u)) ? u : v;
}
static double smaller(double u, double v) { return -larger(-u, -v); }

static double fold(double (*combine)(double, double), int count, uint64_t lanes) {
  double result = NAN;
  for (int i = 0; i < count; i++)
    if (lanes >> i & 1)
      result = combine(result, x[i]);
  return result;
}

#define REDUCE(name, t, combine, lanes, ...)                                                       \
  extreme = fold(combine, COUNT(t), lanes);                                                        \
  expected_lanes[0] = encode_float(BITS(t), extreme);                                              \
  RUN(FIRST(d, t) = IVP_R##name(__VA_ARGS__));                                                     \
  expect_lanes(BITS(t), 1, 1, 1);                                                                  \
  RUN(IVP_RB##name(V(f, t), V(d, t), __VA_ARGS__));                                                \
  EACH(COUNT(t), BITS(t), strip_nan_payload(BITS(t), d.t[i]), expected_lanes[0]);                  \
  EXPECT_F(t, (uint64_t)(lanes) >> i & 1 && x[i] == extreme)

static int64_t truncated(double value, int64_t lowest, int64_t highest) {
  return isnan(value) || value >= highest ? highest : value <= lowest ? lowest : (int64_t)value;
}

static int class_of(int bits, uint32_t raw, double value) {
  int is_tiny = fabs(value) < ldexp(1, 1 - get_bias(bits)), is_finite = !!isfinite(value);
  int signals = isnan(value) && !(raw >> (get_fraction_bits(bits) - 1) & 1);
  return raw >> (bits - 1) | (value == 0) << 1 | (is_tiny && value != 0) << 2 |
         (is_finite && !is_tiny) << 3 | !!isinf(value) << 4 | !!isnan(value) << 5 | signals << 6 |
         is_finite << 7;
}

#define FORMAT(shape, suffix, t, digits, integers, s, u)                                           \
  static void check_arithmetic##suffix(void) {                                                     \
    PLAIN(ADD, shape, suffix, t, TWO, X + Y);                                                      \
    PLAIN(SUB, shape, suffix, t, TWO, X - Y);                                                      \
    PLAIN(MUL, shape, suffix, t, TWO, X * Y);                                                      \
    PLAIN(MULSONE, shape, suffix, t, TWO, 1 - X * Y);                                              \
    FUSED(MULA, MADD, shape, suffix, t, z[i] + X * Y);                                             \
    FUSED(MULS, MSUB, shape, suffix, t, z[i] - X * Y);                                             \
    FUSED(MULAN, MADDN, shape, suffix, t, z[i] + X * Y);                                           \
    FUSED(MULSN, MSUBN, shape, suffix, t, z[i] - X * Y);                                           \
    PLAIN(ABS, shape, suffix, t, ONE, fabs(X));                                                    \
    PLAIN(NEG, shape, suffix, t, ONE, -X);                                                         \
    PLAIN(MAX, shape, suffix, t, TWO, X > Y ? X : Y);                                              \
    PLAIN(MIN, shape, suffix, t, TWO, X < Y ? X : Y);                                              \
    PLAIN(MAXNUM, shape, suffix, t, TWO, larger(X, Y));                                            \
    PLAIN(MINNUM, shape, suffix, t, TWO, smaller(X, Y));                                           \
  }                                                                                                \
  static void check_conversions##suffix(void) {                                                    \
    const int64_t limit = 1LL << (BITS(t) - 1);                                                    \
    PLAIN(FIROUND, shape, suffix, t, ONE, round(X));                                               \
    PLAIN(FICEIL, shape, suffix, t, ONE, ceil(X));                                                 \
    PLAIN(FIFLOOR, shape, suffix, t, ONE, floor(X));                                               \
    PLAIN(FITRUNC, shape, suffix, t, ONE, trunc(X));                                               \
    PLAIN(FIRINT, shape, suffix, t, ONE, rint(X));                                                 \
    FORMS(IVP_FLOAT##digits##integers, XT_FLOAT##digits##suffix, RETURNING, t, s, SCALED,          \
          encode_float(BITS(t), a.s[i] / 8.0));                                                    \
    FORMS(IVP_UFLOAT##digits##integers, XT_UFLOAT##digits##suffix, RETURNING, t, u, SCALED,        \
          encode_float(BITS(t), a.u[i] / 8.0));                                                    \
    FORMS(IVP_TRUNC##digits##shape, XT_TRUNC##digits##suffix, RETURNING, s, t, SCALED,             \
          truncated(8 * X, -limit, limit - 1));                                                    \
    FORMS(IVP_UTRUNC##digits##shape, XT_UTRUNC##digits##suffix, RETURNING, u, t, SCALED,           \
          truncated(8 * X, -limit, 2 * limit - 1));                                                \
    FORMS(IVP_CLSFY##shape, XT_CLSFY##suffix, RETURNING, s, t, ONE, class_of(BITS(t), a.t[i], X)); \
  }                                                                                                \
  static void check_compares##suffix(void) {                                                       \
    double extreme;                                                                                \
    COMPARE(OEQ, shape, suffix, t, X == Y);                                                        \
    COMPARE(OLT, shape, suffix, t, X < Y);                                                         \
    COMPARE(OLE, shape, suffix, t, X <= Y);                                                        \
    COMPARE(UEQ, shape, suffix, t, !(X < Y || X > Y));                                             \
    COMPARE(ULT, shape, suffix, t, !(X >= Y));                                                     \
    COMPARE(ULE, shape, suffix, t, !(X > Y));                                                      \
    COMPARE(UNEQ, shape, suffix, t, X != Y);                                                       \
    COMPARE(UN, shape, suffix, t, isnan(X) || isnan(Y));                                           \
    VECTOR_COMPARE(ULTQ, shape, t, !(X >= Y));                                                     \
    VECTOR_COMPARE(ULEQ, shape, t, !(X > Y));                                                      \
    REDUCE(MAXNUM##shape, t, larger, -1, V(a, t));                                                 \
    REDUCE(MINNUM##shape, t, smaller, -1, V(a, t));                                                \
    REDUCE(MAXNUM##shape##T, t, larger, p.bits, V(a, t), V(p, t));                                 \
    REDUCE(MINNUM##shape##T, t, smaller, p.bits, V(a, t), V(p, t));                                \
  }

FORMAT(NXF16, _H, f16, 16, NX16, s16, u16)
FORMAT(N_2XF32, _S, f32, , N_2X32, s32, u32)

#define WIDEN(odd)                                                                                 \
  for (int i = 0; i < 16; i++)                                                                     \
    expected_lanes[i] = encode_float(32, decode_float(16, a.f16[2 * i + odd]));                    \
  RUN(V(d, f32) = IVP_CVTF32NXF16_##odd(V(a, f16)));                                               \
  expect_lanes(32, 1, 16, -1);                                                                     \
  RUN(IVP_CVTF32NXF16T_##odd(V(d, f32), V(a, f16), V(p, f32)));                                    \
  expect_lanes(32, 1, 16, p.bits)

static void check_widths(void) {
  WIDEN(1);
  WIDEN(0);
  RUN(FIRST(d, f32) = IVP_CVTF32F16(FIRST(a, f16)));
  expect_lanes(32, 1, 1, 1);
  for (int i = 0; i < 32; i++)
    expected_lanes[i] = i % 2 ? 0 : encode_float(16, x[i / 2]);
  RUN(V(d, f16) = IVP_CVTF16N_2XF32_0(V(a, f32)));
  expect_lanes(16, 1, 32, -1);
  RUN(FIRST(d, f16) = IVP_CVTF16F32(FIRST(a, f32)));
  expect_lanes(16, 1, 1, 1);
  SCALAR(XT_RFR(XT_MOV_S(FIRST(a, f32))), a.s32[0]);
}

/* The mode takes effect between two otherwise equal sums, and the flags record the loss. */
static void check_state(void) {
  enum { UPWARD = 2, INEXACT = 1 << 7 };
  c.f32[0] = 0x3f800000, e.f32[0] = 0x30000000;
  RUN(XT_WUR_FSR(0); XT_WUR_FCR(UPWARD); FIRST(d, f32) = XT_ADD_S(FIRST(c, f32), FIRST(e, f32));
      scalar = XT_RUR_FSR() | XT_RUR_FCR(); V(d2, s32) = IVP_MOVVSCF(); IVP_MOVSCFV(IVP_MOVVA32(0));
      FIRST(a, f32) = XT_ADD_S(FIRST(c, f32), FIRST(e, f32)));
  expect_lane(0, 32, d.f32[0], 0x3f800001);
  expect_lane(0, 32, a.f32[0], 0x3f800000);
  expect_lane(0, 32, scalar, INEXACT | UPWARD);
  expect_lane(0, 32, d2.u32[0], UPWARD << 8 | 1 << 2);
}

/* Every other round has ordinary values alone, which the simulator computes another way. */
static void keep_ordinary(vector *v) {
  for (int i = 0; i < 32; i++)
    v->u16[i] = (draw_random_word() & 0x87ff) | 0x4000;
}

static void check_all(void) {
  if (current_round % 2)
    keep_ordinary(&a), keep_ordinary(&b), keep_ordinary(&old);
  decode_operands(16);
  check_arithmetic_H(), check_conversions_H(), check_compares_H();
  decode_operands(32);
  check_arithmetic_S(), check_conversions_S(), check_compares_S();
  check_widths();
  check_state();
}
