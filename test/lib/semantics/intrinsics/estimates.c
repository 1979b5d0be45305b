// Estimates and the steps of division and square root, on normal numbers.
// RUN: %clang -O0 "%s" -o "%t.0" -lm && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" -lm && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/floats.h"

/* |value| scaled by a power of 2 into [1, 2), or by a power of 4 into [1, 4). */
static double below_2(double value) { return ldexp(fabs(value), -ilogb(value)); }
static double below_4(double value) { return ldexp(fabs(value), -(ilogb(value) & ~1)); }

/* The published formulas of the two tables, each with its one exception. */
static double reciprocal(double value) {
  int entry = (below_2(value) - 1) * 128;
  double digits = entry == 127 ? 0x81 : round(256 / (1 + (entry + 0.5) / 128));
  return copysign(ldexp(digits, -8 - ilogb(value)), value);
}

static double reciprocal_root(double value) {
  int entry = (below_2(value) - 1) * 64, is_odd = ilogb(value) & 1;
  double digits =
      is_odd && entry == 13 ? 0xa5 : round(256 / sqrt((1 + is_odd) * (1 + (entry + 0.5) / 64)));
  return ldexp(digits, -8 - (ilogb(value) >> 1));
}

static double power_and_sign(double value) { return copysign(ldexp(1, ilogb(value)), value); }

#define STORED(view, t) view(c, t)
#define FORMAT(shape, suffix, t, narrowed, sign)                                                   \
  static void check##suffix(void) {                                                                \
    for (int i = 0; i < COUNT(t); i++) {                                                           \
      a.t[i] = encode_float(BITS(t), ldexp((int32_t)draw_random_word() | 1 << 30,                  \
                                           (int)(draw_random_word() % 6) - 30));                   \
      old.t[i] = encode_float(BITS(t), 3 + i);                                                     \
    }                                                                                              \
    decode_operands(BITS(t));                                                                      \
    PLAIN(RECIP0, shape, suffix, t, ONE, reciprocal(X));                                           \
    PLAIN(DIV0, shape, suffix, t, ONE, reciprocal(copysign(narrowed(X), X)));                      \
    PLAIN(SQRT0, shape, suffix, t, ONE, copysign(reciprocal_root(below_4(X)), X));                 \
    PLAIN(NEXP01, shape, suffix, t, ONE, copysign(below_4(X), sign));                              \
    FORMS(IVP_ADDEXP##shape, XT_ADDEXP##suffix, UPDATING, t, t, ONE,                               \
          encode_float(BITS(t), z[i] * power_and_sign(X)));                                        \
    for (int i = 0; i < COUNT(t); i++)                                                             \
      c.t[i] = a.t[i] >> (BITS(t) - get_fraction_bits(BITS(t)));                                   \
    FORMS(IVP_ADDEXPM##shape, XT_ADDEXPM##suffix, UPDATING, t, t, STORED,                          \
          encode_float(BITS(t), z[i] * power_and_sign(X)));                                        \
    RUN(FIRST(d, t) = XT_NEXP0##suffix(XT_MOV##suffix(FIRST(a, t))));                              \
    EACH(1, BITS(t), d.t[i], encode_float(BITS(t), copysign(below_2(X), -X)));                     \
    for (int i = 0; i < COUNT(t); i++)                                                             \
      a.t[i] = encode_float(BITS(t), fabs(X));                                                     \
    PLAIN(RSQRT0, shape, suffix, t, ONE, reciprocal_root(fabs(X)));                                \
    decode_operands(BITS(t));                                                                      \
  }

FORMAT(NXF16, _H, f16, below_2, -1)
FORMAT(N_2XF32, _S, f32, below_4, -X)

static uint32_t scale_word(int power) {
  return (uint8_t)(127 + 8 * (power & 31)) << 23 | (uint8_t)(127 + 8 * (power >> 5)) << 14;
}

static void check_all(void) {
  check_H();
  PLAIN(NEXP0, NXF16, _H, f16, ONE, -below_2(X));
  check_S();
  FORMS(IVP_MKSADJN_2XF32, XT_MKSADJ_S, RETURNING, f32, f32, ONE, scale_word(ilogb(X) >> 1));
  FORMS(IVP_MKDADJN_2XF32, XT_MKDADJ_S, UPDATING, f32, f32, ONE,
        scale_word(2 * ((ilogb(X) >> 1) - (ilogb(z[i]) >> 1))));

  /* With no scale in the exponents, the last step is a multiply-add. */
  for (int i = 0; i < 16; i++) {
    old.f32[i] = encode_float(32, below_4(z[i]));
    b.f32[i] = encode_float(32, below_2(X + z[i]));
  }
  decode_operands(32);
  FORMS(IVP_DIVNN_2XF32, XT_DIVN_S, UPDATING, f32, f32, TWO, encode_float(32, z[i] + X * Y));
}
