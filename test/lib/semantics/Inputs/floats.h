/* Checks of the three forms of a floating-point operation against double. */
#include "check.h"

#include <math.h>

/* Values cross between the formats and double as integers, so no float instruction takes part. */
static int get_fraction_bits(int bits) { return bits == 16 ? 10 : 23; }
static int get_bias(int bits) { return bits == 16 ? 15 : 127; }

static double decode_float(int bits, uint32_t x) {
  int width = get_fraction_bits(bits), exponent = x >> width & (2 * get_bias(bits) + 1);
  uint32_t fraction = x & ((1U << width) - 1);
  double size = exponent > 2 * get_bias(bits) ? (fraction ? NAN : INFINITY)
                : exponent ? ldexp(fraction | 1U << width, exponent - get_bias(bits) - width)
                           : ldexp(fraction, 1 - get_bias(bits) - width);
  return x >> (bits - 1) ? -size : size;
}

static uint32_t get_infinity_bits(int bits) {
  return (2U * get_bias(bits) + 1) << get_fraction_bits(bits);
}

/* Every NaN becomes all ones. */
static int64_t encode_float(int bits, double x) {
  if (isnan(x))
    return -1;
  int width = get_fraction_bits(bits);
  int64_t size = x == 0 ? 0 : get_infinity_bits(bits);
  if (x != 0 && !isinf(x)) {
    int exponent = max(ilogb(x), 1 - get_bias(bits));
    int64_t digits = llrint(ldexp(fabs(x), width - exponent));
    size = min(size, ((int64_t)(exponent + get_bias(bits) - 1) << width) + digits);
  }
  return (int64_t)!!signbit(x) << (bits - 1) | size;
}

static int64_t strip_nan_payload(int bits, uint32_t x) {
  return (x & ~(1U << (bits - 1))) > get_infinity_bits(bits) ? -1 : (int64_t)x;
}

static double x[32], y[32], z[32];
static int64_t expected_lanes[32];

static void decode_operands(int bits) {
  for (int i = 0; i < 512 / bits; i++) {
    x[i] = decode_float(bits, bits == 16 ? a.f16[i] : a.f32[i]);
    y[i] = decode_float(bits, bits == 16 ? b.f16[i] : b.f32[i]);
    z[i] = decode_float(bits, bits == 16 ? old.f16[i] : old.f32[i]);
  }
}

static __attribute__((noinline)) void expect_lanes(int bits, int is_float, int count,
                                                   uint64_t lanes) {
  for (int i = 0; i < count; i++) {
    uint32_t actual = bits == 16 ? d.f16[i] : d.f32[i];
    if (lanes >> i & 1)
      expect_lane(i, bits, is_float ? strip_nan_payload(bits, actual) : actual, expected_lanes[i]);
    else
      expect_lane(i, bits, actual, bits == 16 ? old.f16[i] : old.f32[i]);
  }
}

/* Lane 0, as the type that the scalar forms take. */
typedef xb_f16 first_f16;
typedef xtfloat first_f32;
typedef xb_int16 first_s16, first_u16;
typedef xb_int32v first_s32, first_u32;
#define FIRST(v, t) (*(first_##t __attribute__((may_alias)) *)&(v))

#define ONE(view, t) view(a, t)
#define TWO(view, t) view(a, t), view(b, t)
#define SCALED(view, t) view(a, t), 3
#define RETURNING(result, name, ...) result = name(__VA_ARGS__)
#define UPDATING(result, name, ...) name(result, __VA_ARGS__)
#define APPLY(name, ...) name(__VA_ARGS__)

#define FORMS(vector, scalar, style, r, t, sources, expected)                                      \
  for (int i = 0; i < COUNT(t); i++)                                                               \
    expected_lanes[i] = expected;                                                                  \
  RUN(style(V(d, r), vector, sources(V, t)));                                                      \
  expect_lanes(BITS(t), #r[0] == 'f', COUNT(t), -1);                                               \
  RUN(APPLY(vector##T, V(d, r), sources(V, t), V(p, t)));                                          \
  expect_lanes(BITS(t), #r[0] == 'f', COUNT(t), p.bits);                                           \
  RUN(style(FIRST(d, r), scalar, sources(FIRST, t)));                                              \
  expect_lanes(BITS(t), #r[0] == 'f', 1, 1)

#define PLAIN(name, shape, suffix, t, sources, expected)                                           \
  FORMS(IVP_##name##shape, XT_##name##suffix, RETURNING, t, t, sources,                            \
        encode_float(BITS(t), expected))

#define X x[i]
#define Y y[i]
