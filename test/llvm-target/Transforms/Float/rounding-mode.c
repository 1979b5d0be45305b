// No operation is merged, moved or folded across a change of the rounding mode.
// RUN: %clang -O2 -c %S/Inputs/float-environment.c -o %t.o
// RUN: %clang -Werror -O2 %s %t.o -o %t && %sim %t
// RUN: %clang -Werror -Os %s %t.o -o %t && %sim %t
// RUN: %clang -Werror -O0 %s %t.o -o %t && %sim %t
// RUN: %clang -Werror -O3 -DIN_THIS_FILE %s -o %t && %sim %t
// RUN: %clang -Werror -O2 -DSTRICT -frounding-math %s %t.o -o %t && %sim %t
// RUN: %clang -Werror -O2 -DSTRICT -ffp-model=strict %s %t.o -o %t && %sim %t
// RUN: %clang -Werror -O2 -DSTRICT -DPRAGMA %s %t.o -o %t && %sim %t
// RUN: q7-clang --host -Werror -O2 %s %S/Inputs/float-environment.c -o %t && %t
// RUN: %clang -O2 -mllvm -q7-disable-pass=q7-float-fences,q7-vector-float-fences,q7-final-float-fences %s %t.o -o %t && not %sim %t
// RUN: %clang -O2 -c -Rpass=loop-vectorize %s -o %t 2>&1 | FileCheck %s
// RUN: %clang -O2 -c -Rpass=loop-vectorize -frounding-math %s -o %t 2>&1 | FileCheck %s
#include "Inputs/float-environment.h"

#ifdef PRAGMA
#pragma STDC FENV_ACCESS ON
#endif

static volatile float volatile_one = 1, volatile_three = 3, volatile_tiny = 1e-10F;
static volatile int volatile_odd = (1 << 24) + 1, volatile_count = 100;

// The expression is inexact, so it is smaller when rounded downward than when rounded upward.
#define EXPECT_ORDERED(expression)                                                                 \
  do {                                                                                             \
    set_rounding_mode(DOWNWARD);                                                                   \
    __auto_type lower = expression;                                                                \
    set_rounding_mode(UPWARD);                                                                     \
    __auto_type upper = expression;                                                                \
    set_rounding_mode(NEAREST);                                                                    \
    EXPECT(lower < upper);                                                                         \
  } while (0)

static float divide_inlined(float a, float b) { return a / b; }
__attribute__((noinline)) static float divide_called(float a, float b) { return a / b; }
__attribute__((noinline)) static float convert_called(int number) { return (float)number; }

static void check_operators(float one, float three, float tiny, int odd) {
  typedef float four_floats __attribute__((vector_size(16)));
  _Float16 half_one = one, half_three = three;
  xb_vecN_2xf32 ones = one, threes = three;
  xb_vecNxf16 half_ones = half_one, half_threes = half_three;
  four_floats short_ones = {one, one, one, one};
  EXPECT_ORDERED(one + tiny);
  EXPECT_ORDERED(one - tiny);
  EXPECT_ORDERED(tiny * tiny);
  EXPECT_ORDERED(one / three);
  EXPECT_ORDERED((float)odd);
  EXPECT_ORDERED((float)(unsigned)odd);
  EXPECT_ORDERED((_Float16)tiny);
  long long wide = (long long)odd << 20;
  double fraction = 1.0 / odd, huge = 1e300 * odd;
  EXPECT_ORDERED((float)wide);
  EXPECT_ORDERED((float)-wide);
  EXPECT_ORDERED((float)fraction);
  EXPECT_ORDERED((float)huge);
  EXPECT_ORDERED((_Float16)fraction);
  EXPECT_ORDERED(half_one / half_three);
  EXPECT_ORDERED(__builtin_sqrtf(three));
  EXPECT_ORDERED(__builtin_rintf(tiny));
  EXPECT_ORDERED(__builtin_lrintf(tiny));
  EXPECT_ORDERED((ones / threes)[3]);
  EXPECT_ORDERED((half_ones / half_threes)[3]);
  EXPECT_ORDERED((short_ones + tiny)[3]);
  EXPECT_ORDERED(XT_ADD_S(one, tiny));
  EXPECT_ORDERED(IVP_DIVN_2XF32(ones, threes)[3]);
  EXPECT_ORDERED(divide_inlined(one, three));
  EXPECT_ORDERED(divide_called(one, three));
}

static void check_constants(void) {
  float one = 1, three = 3;
  EXPECT_ORDERED(one / three);
  EXPECT_ORDERED(divide_inlined(1, 3));
  EXPECT_ORDERED(convert_called((1 << 24) + 1));
#ifdef STRICT
  EXPECT_ORDERED(1.0F / 3.0F);
#endif
}

static void check_loops(float one, float tiny, int count) {
  int larger_count = 0;
  for (int i = 0; i < count; i++) {
    set_rounding_mode(i & 3);
    larger_count += one + tiny > one;
  }
  EXPECT(larger_count == count / 4);

  float inputs[4] = {one, one, one, one}, lower[4], upper[4];
  set_rounding_mode(DOWNWARD);
  for (int i = 0; i < 4; i++)
    lower[i] = inputs[i] + tiny;
  set_rounding_mode(UPWARD);
  for (int i = 0; i < 4; i++)
    upper[i] = inputs[i] + tiny;
  set_rounding_mode(NEAREST);
  EXPECT(lower[2] < upper[2]);
}

void add_upward(float *values, float tiny, int count) {
  set_rounding_mode(UPWARD);
  // CHECK: rounding-mode.c:[[#@LINE+1]]:{{.*}}remark: vectori
  for (int i = 0; i < count; i++)
    values[i] += tiny;
  set_rounding_mode(NEAREST);
}

static void check_roundeven(float three) {
  set_rounding_mode(UPWARD);
  EXPECT(__builtin_roundevenf(three - 0.5F) == 2);
  EXPECT(__builtin_roundevenf(0.5F - three) == -2);
  EXPECT(__builtin_roundevenf16((_Float16)(three + 0.25F)) == 3);
  set_rounding_mode(NEAREST);
}

int main(void) {
  check_operators(volatile_one, volatile_three, volatile_tiny, volatile_odd);
  check_constants();
  check_loops(volatile_one, volatile_tiny, volatile_count);
#ifndef __Q7_HOST__ // the host's library may lack roundevenf
  check_roundeven(volatile_three);
#endif
  float values[100];
  for (int i = 0; i < 100; i++)
    values[i] = 1;
  add_upward(values, volatile_tiny, volatile_count);
  EXPECT(values[0] == 0x1.000002p0F && values[99] == 0x1.000002p0F);
  return failure_count;
}
