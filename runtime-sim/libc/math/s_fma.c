/* Replaces newlib's fma, which rounds twice. */
#include "runtime-sim/libc/helpers/softfloat.h"
#include <math.h>

typedef unsigned _BitInt(128) wide;

/* significand * 2^(exponent - 126), with two bits to spare at the top. */
typedef struct {
  bool negative;
  int exponent;
  wide significand;
} term;

static wide align_significand(term t, int exponent) {
  int count = exponent - t.exponent;
  if (count > 127)
    return 1;
  wide kept = t.significand >> count;
  return kept | (kept << count != t.significand);
}

double fma(double x, double y, double z) {
  uint64_t a = get_double_bits(x), b = get_double_bits(y), c = get_double_bits(z);
  if (is_special(DOUBLE, a) || is_special(DOUBLE, b))
    return x * y + z;
  if (is_special(DOUBLE, c))
    return is_zero(DOUBLE, c) ? x * y : z + z;

  unpacked p = unpack_number(DOUBLE, a), q = unpack_number(DOUBLE, b), r = unpack_number(DOUBLE, c);
  uint64_t low, high = multiply_wide(p.significand, q.significand, &low);
  term product = {p.negative != q.negative, p.exponent + q.exponent + 2,
                  ((wide)high << 64 | low) >> 2};
  term addend = {r.negative, r.exponent + 1, (wide)r.significand << 62};
  int exponent = product.exponent > addend.exponent ? product.exponent : addend.exponent;
  wide left = align_significand(product, exponent), right = align_significand(addend, exponent);
  wide sum = product.negative == addend.negative ? left + right
             : left > right                      ? left - right
                                                 : right - left;
  if (sum == 0)
    return 0;
  int shift = __builtin_clzg(sum);
  sum <<= shift;
  return make_double(round_and_pack(
      DOUBLE, (unpacked){left > right ? product.negative : addend.negative, exponent + 1 - shift,
                         (uint64_t)(sum >> 64) | ((uint64_t)sum != 0)}));
}
