// Software floating point gives the host's bits, with denormals, ties, infinities and NaNs.
// RUN: %same_as_host -O1

#ifndef ROUNDS
#define ROUNDS 4000
#endif
#include "Inputs/check.h"
#include <complex.h>
#include <math.h>

static uint64_t number(int exponent_bits, int fraction_bits) {
  uint64_t choice = draw_random_bits(), top = (1 << exponent_bits) - 1, near = choice >> 8 & 63;
  uint64_t exponents[] = {
      0,      top, near / 8, top - near / 8, choice >> 16, top / 2 + near - 32, top / 2 + near / 16,
      top / 2};
  uint64_t fraction = choice & 0x70 ? draw_edge_case_bits() & ((1ULL << fraction_bits) - 1) : 0;
  return ((choice >> 63 << exponent_bits) | (exponents[choice & 7] & top)) << fraction_bits |
         fraction;
}

static double x, y, z;
static float f, g, k;
static _Float16 h;
static int64_t n;

static __attribute__((noinline)) void draw(void) {
  double *doubles[] = {&x, &y, &z};
  float *floats[] = {&f, &g, &k};
  for (int i = 0; i < 3; i++) {
    *doubles[i] = __builtin_bit_cast(double, number(11, 52));
    *floats[i] = __builtin_bit_cast(float, (uint32_t)number(8, 23));
  }
  h = __builtin_bit_cast(_Float16, (uint16_t)number(5, 10));
  n = (int64_t)draw_edge_case_bits();
  n = draw_random_bits() & 1 ? n : ~n;
}

static void real(double value) { mix_hash(isnan(value) ? 1 : __builtin_bit_cast(uint64_t, value)); }

/* Annex G says what kind of number results; the rounding of the parts is left open. */
static void kind(double complex value) {
  mix_hash(isinf(creal(value)) || isinf(cimag(value))   ? 0
           : isnan(creal(value)) || isnan(cimag(value)) ? 1
                                                        : 2 + (value == 0));
}

static double complex corner(void) {
  static const double parts[] = {0, -0.0, 1, -2.5, INFINITY, -INFINITY, NAN, 3};
  double re = parts[draw_random_bits() & 7];
  return __builtin_complex(re, parts[draw_random_bits() & 7]);
}

int main(void) {
  CHECK(draw(), real(x + y), real(x - y), real(x * y), real(x / y), real(f / g));
  CHECK(draw(), real(sqrt(x)), real(sqrtf(f)), real(fmod(x, y)), real(floor(x)), real(rint(x)));
  CHECK(draw(), real(fma(x, y, z)), real(fma(x, y, -x * y)), real(fmaf(f, g, k)));
  CHECK(draw(), mix_hash(x < y), mix_hash(x <= y), mix_hash(x == y), mix_hash(x != -x),
        mix_hash(x > y), mix_hash(x >= y), mix_hash(isunordered(x, y)));
  CHECK(draw(), real(f), real(h), real((float)x), real((_Float16)x), real((_Float16)f));
  CHECK(draw(), real((double)n), real((double)(uint64_t)n), real((int)n), real((unsigned)n));
  CHECK(draw(), real((float)n), real((float)(uint64_t)n), real((_Float16)n));
  CHECK(draw(), mix_hash(fabs(x) < 0x1p63 ? (int64_t)x : 0),
        mix_hash(x > -1 && x < 0x1p64 ? (uint64_t)x : 0));
  CHECK(draw(), mix_hash(fabs(x) < 0x1p31 ? (int)x : 0),
        mix_hash(x > -1 && x < 0x1p32 ? (unsigned)x : 0));
  CHECK(draw(), mix_hash(fabsf(f) < 0x1p63F ? (int64_t)f : 0),
        mix_hash(f > -1 && f < 0x1p64F ? (uint64_t)f : 0));
  CHECK(draw(), real(__builtin_powi(x, (int)(n % 9))), real(__builtin_powif(f, (int)(n % 9))));
  CHECK(double complex a = corner(), b = corner(); kind(a * b), kind(a / b),
                                                   kind((float complex)a * (float complex)b),
                                                   kind((float complex)a / (float complex)b));

  volatile double complex a = 1e200 + 2e200 * I, b = 3e200 - 4e200 * I;
  printf("%.12g %.12g\n", creal(a / b), cimag(a / b));
  for (volatile double v = 0.1; v < 40; v *= 3.7)
    printf("%.13g %.13g %.13g %.13g %.5g %.5g\n", sin(v), exp(v), log2(v), pow(v, -v),
           cosf((float)v), logf((float)v));
}
