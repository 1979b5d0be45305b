// Results and flags in every rounding mode, against the host's floating point. That includes the
// chains of steps that make a quotient or a square root.

// RUN: clang-22 -O1 -march=native -frounding-math -ffp-contract=off -I"%root" \
// RUN:   -I"%build/generated" "%s" "%build/lib/semantics/libq7lanes.a" -lm -o "%t"
// RUN: timeout 120 "%t" | FileCheck "%s"
// CHECK: {{^}}0 wrong

#include "Inputs/native.h"

#include <fenv.h>
#include <math.h>

enum { CASES = 40000 };

static q7_context unit;
static int wrong;

/* Operands of similar size, sparse fractions and the ends of the range all matter. */
static uint32_t awkward(int bits) {
  int width = bits == 16 ? 10 : 23, top = bits == 16 ? 31 : 255;
  uint32_t choice = draw_random_word(), fraction = draw_random_word();
  int exponents[] = {0, 1, top, top - 1, draw_random_word() % top, top / 2 - width + draw_random_word() % 4};
  int exponent = choice % 16 < 6 ? exponents[choice % 16] : top / 2 - 3 + (int)(draw_random_word() % 7);
  fraction = choice & 0x100   ? fraction
             : choice & 0x200 ? 1U << fraction % 32
                              : UINT32_MAX << fraction % 32;
  return (choice >> 31) << (bits - 1) | exponent << width | (fraction & ((1U << width) - 1));
}

static unsigned host_flags(void) {
  int raised = fetestexcept(FE_ALL_EXCEPT);
  return !!(raised & FE_INEXACT) * Q7_INEXACT | !!(raised & FE_UNDERFLOW) * Q7_UNDERFLOW |
         !!(raised & FE_OVERFLOW) * Q7_OVERFLOW | !!(raised & FE_DIVBYZERO) * Q7_DIVIDE_BY_ZERO |
         !!(raised & FE_INVALID) * Q7_INVALID;
}

static float single(uint32_t bits) { return __builtin_bit_cast(float, bits); }
static _Float16 half(uint32_t bits) { return __builtin_bit_cast(_Float16, (uint16_t)bits); }
static uint32_t single_bits(float x) { return __builtin_bit_cast(uint32_t, x); }

/* Rounded to odd in long double first, so that rounding twice does no harm. */
static uint32_t half_fma(long double a, long double b, long double c) {
  long double sum = a * b + c;
  if (fetestexcept(FE_INEXACT)) {
    int mode = fegetround();
    fesetround(FE_TOWARDZERO);
    sum = a * b + c;
    fesetround(mode);
    *(unsigned char *)&sum |= 1;
  }
  return __builtin_bit_cast(uint16_t, (_Float16)sum);
}

static uint32_t without_payload(int bits, uint32_t x) {
  return (bits == 16 ? isnan((float)half(x)) : isnan(single(x))) ? UINT32_MAX : x;
}

static void compare(const char *what, int bits, const uint32_t *operands, uint32_t actual,
                    uint32_t expected, unsigned flags) {
  if ((without_payload(bits, actual) != without_payload(bits, expected) || unit.flags != flags) &&
      wrong++ < 20)
    printf("%s of %x %x %x in mode %d: %x with flags %x instead of %x with %x\n", what, operands[0],
           operands[1], operands[2], unit.rounding, actual, unit.flags, expected, flags);
}

#define STEP(name, ...) q7_run_##name(&unit, (void *[]){__VA_ARGS__})

static u32x16 maddn(u32x16 d, u32x16 a, u32x16 b) {
  STEP(MADDN_S, &d, &a, &b);
  return d;
}

static const u32x16 zero = {0}, one_half = {0x3f000000}, one = {0x3f800000}, minus = {0x80000000};

static u32x16 finish(u32x16 result, u32x16 residue, u32x16 reciprocal, u32x16 scale) {
  STEP(ADDEXPM_S, &result, &scale);
  STEP(ADDEXP_S, &reciprocal, &scale);
  STEP(DIVN_S, &result, &residue, &reciprocal);
  return result;
}

static u32x16 quotient(u32x16 x, u32x16 y) {
  u32x16 ny, m, r, scale = y;
  STEP(NEXP01_S, &ny, &y);
  STEP(NEXP01_S, &m, &x);
  STEP(MKDADJ_S, &scale, &x);
  STEP(DIV0_S, &r, &y);
  m ^= minus;
  u32x16 q = maddn(zero, m, r);
  for (int i = 0; i < 2; i++)
    r = maddn(r, maddn(one, ny, r), r);
  q = maddn(q, maddn(m, ny, q), r);
  return finish(q, maddn(m, ny, q), maddn(r, maddn(one, ny, r), r), scale);
}

static u32x16 root(u32x16 x) {
  u32x16 nx, r, scale, by_half = one_half;
  STEP(NEXP01_S, &nx, &x);
  STEP(MKSADJ_S, &scale, &x);
  STEP(SQRT0_S, &r, &x);
  u32x16 nh = nx;
  STEP(ADDEXP_S, &nh, &by_half);
  r = maddn(r, maddn(one_half, maddn(zero, r, r), nh), r);
  u32x16 g = maddn(zero, nx ^ minus, r), h = maddn(zero, one_half, r);
  g = maddn(g, maddn(nx, g, g), h ^ minus);
  h = maddn(h, maddn(one_half, maddn(zero, r, nh), r), h);
  return finish(g, maddn(nx, g, g), h ^ minus, scale);
}

static const int host_modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};

/* Whether 0 * infinity + a quiet NaN is invalid is left open by IEEE 754, so flags count only
   when no operand is a NaN. */
#define CHECK(bits, result_bits, statement, reference, flags_count)                                \
  for (int i = 0; i < CASES; i++) {                                                                \
    volatile uint32_t x = awkward(bits), y = awkward(bits), z = awkward(bits), expected;           \
    u32x16 d = {z}, a = {x}, b = {y};                                                              \
    unsigned earlier = i % 3 ? 0 : Q7_INEXACT;                                                     \
    unit = (q7_context){.rounding = i % 2 ? Q7_NEAREST : i / 2 % 4, .flags = earlier};             \
    statement;                                                                                     \
    fesetround(host_modes[unit.rounding]);                                                         \
    feclearexcept(FE_ALL_EXCEPT);                                                                  \
    expected = reference;                                                                          \
    unsigned flags = host_flags() | earlier;                                                       \
    fesetround(FE_TONEAREST);                                                                      \
    compare(#statement, result_bits, (uint32_t[]){x, y, z}, d[0], expected,                        \
            flags_count && without_payload(bits, z) == z ? flags : unit.flags);                    \
    (void)b;                                                                                       \
  }

#define SINGLE(statement, reference) CHECK(32, 32, statement, single_bits(reference), true)
/* The host's library rounds to half without setting flags. */
#define HALF(statement, ...) CHECK(16, 16, statement, half_fma(__VA_ARGS__), false)

int main(void) {
  int32_t unscaled = 0;
  SINGLE(STEP(ADD_S, &d, &a, &b), single(x) + single(y))
  SINGLE(STEP(SUB_S, &d, &a, &b), single(x) - single(y))
  SINGLE(STEP(MUL_S, &d, &a, &b), single(x) * single(y))
  SINGLE(STEP(MADD_S, &d, &a, &b), fmaf(single(x), single(y), single(z)))
  SINGLE(STEP(MSUB_S, &d, &a, &b), fmaf(-single(x), single(y), single(z)))
  SINGLE(STEP(MULSONE_S, &d, &a, &b), fmaf(-single(x), single(y), 1))
  SINGLE(STEP(FLOAT_S, &d, &a, &unscaled), (float)(int32_t)x)
  SINGLE(STEP(UFLOAT_S, &d, &a, &unscaled), (float)(int64_t)x)
  SINGLE(STEP(FIRINT_S, &d, &a), rintf(single(x)))
  SINGLE(d = quotient(a, b), single(x) / single(y))
  SINGLE(d = root(a), sqrtf(single(x)))
  HALF(STEP(ADD_H, &d, &a, &b), half(x), 1, half(y))
  HALF(STEP(MADD_H, &d, &a, &b), half(x), half(y), half(z))
  CHECK(32, 16, STEP(IVP_CVTF16F32, &d, &a), __builtin_bit_cast(uint16_t, (_Float16)single(x)),
        false)
  printf("%d wrong\n", wrong);
}
