// Every _Float16 built-in links, and gives the mathematical result to half precision.
// RUN: %clang -O0 %s -o %t && %sim %t
// RUN: %clang -O2 %s -o %t && %sim %t
// RUN: %clang -O2 -fno-math-errno %s -o %t && %sim %t
// RUN: %clang -O2 -ffp-model=strict %s -o %t && %sim %t
#include "Inputs/float-environment.h"

#define EXPECT_NEAR(call, expected)                                                                \
  EXPECT(__builtin_fabs((call) / (double)(expected) - 1) < 0x1p-10)

static volatile _Float16 half = 0.5, two = 2, three = 3;
static volatile int exponent = 3;
static volatile long long large = 1000;
static volatile double precise = 0.5;

int main(void) {
  EXPECT_NEAR(__builtin_acosf16(half), 1.0471976);
  EXPECT_NEAR(__builtin_asinf16(half), 0.5235988);
  EXPECT_NEAR(__builtin_atanf16(half), 0.4636476);
  EXPECT_NEAR(__builtin_atan2f16(two, three), 0.5880026);
  EXPECT_NEAR(__builtin_cosf16(half), 0.8775826);
  EXPECT_NEAR(__builtin_coshf16(half), 1.1276260);
  EXPECT_NEAR(__builtin_expf16(half), 1.6487213);
  EXPECT_NEAR(__builtin_exp2f16(half), 1.4142136);
  EXPECT_NEAR(__builtin_exp10f16(half), 3.1622777);
  EXPECT_NEAR(__builtin_logf16(three), 1.0986123);
  EXPECT_NEAR(__builtin_log2f16(three), 1.5849625);
  EXPECT_NEAR(__builtin_log10f16(three), 0.4771213);
  EXPECT_NEAR(__builtin_powf16(three, half), 1.7320508);
  EXPECT_NEAR(__builtin_sinf16(half), 0.4794255);
  EXPECT_NEAR(__builtin_sinhf16(half), 0.5210953);
  EXPECT_NEAR(__builtin_sqrtf16(two), 1.4142136);
  EXPECT_NEAR(__builtin_tanf16(half), 0.5463025);
  EXPECT_NEAR(__builtin_tanhf16(half), 0.4621172);
  __fp16 sine, cosine;
  __builtin_sincosf16(half, &sine, &cosine);
  EXPECT_NEAR(sine, 0.4794255);
  EXPECT_NEAR(cosine, 0.8775826);

  int power;
  EXPECT(__builtin_frexpf16(three, &power) == 0.75 && power == 2);
  EXPECT(__builtin_ldexpf16(three, exponent) == 24);
  EXPECT(__builtin_fmodf16(three, two) == 1);
  EXPECT(__builtin_fmaf16(two, three, half) == 6.5);
  EXPECT(__builtin_ceilf16(half) == 1 && __builtin_floorf16(half) == 0);
  EXPECT(__builtin_roundf16(half) == 1 && __builtin_truncf16(half) == 0);
  EXPECT(__builtin_rintf16(half) == 0 && __builtin_roundevenf16(half) == 0);
  EXPECT(__builtin_fmaxf16(two, three) == 3 && __builtin_fminf16(two, three) == 2);
  EXPECT(__builtin_fmaximum_numf16(two, three) == 3 && __builtin_fminimum_numf16(two, three) == 2);
  EXPECT(__builtin_copysignf16(two, -half) == -2 && __builtin_fabsf16(-two) == 2);
  EXPECT(__builtin_canonicalizef16(two) == 2);
  const char *volatile payload = "";
  EXPECT(__builtin_isnan(__builtin_nanf16(payload)));

  EXPECT((_Float16)large == 1000 && (_Float16)(unsigned long long)large == 1000);
  EXPECT((long long)three == 3 && (unsigned long long)three == 3 && (_Float16)precise == half);
  _Float16 _Complex number = __builtin_complex((_Float16)two, (_Float16)three);
  EXPECT(__real__(number * number) == -5 && __real__(number / number) == 1);
  return failure_count;
}
