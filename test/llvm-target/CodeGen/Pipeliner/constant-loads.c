// A long polynomial reloads its coefficients, which frees the registers that pipelining needs.
// RUN: %clang -O2 -S %s -o - -Rpass=q7-pipeliner 2>%t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: %clang -O2 -S %s -o - -mllvm -q7-max-resident-invariants=32 | FileCheck %s --check-prefix=RESIDENT
// RUN: %same_as_host
#include <stdio.h>

#define STEP(c) sum = __builtin_elementwise_fma(sum, x, 1.0f / (c));
#define FOUR_STEPS(c) STEP(c + 6) STEP(c + 4) STEP(c + 2) STEP(c)

// CHECK-LABEL: evaluate_polynomial:
// CHECK: ivp_lsrn_2x32_i
// REMARK: loop pipelined: II = {{(1[0-2]|[0-9])(\.[0-9]+)?}},
// RESIDENT-NOT: ivp_lsrn_2x32_i
__attribute__((noinline)) void evaluate_polynomial(float *values, int count) {
  for (int index = 0; index < count; index++) {
    float x = values[index], sum = 0.01f;
    FOUR_STEPS(35) FOUR_STEPS(27) FOUR_STEPS(19) FOUR_STEPS(11) FOUR_STEPS(3)
    values[index] = sum;
  }
}

int main(void) {
  static float values[300];
  for (int count = 0; count < 300; count += 23) {
    for (int index = 0; index < 300; index++)
      values[index] = (float)(index - count) / 300;
    evaluate_polynomial(values, count);
    for (int index = 0; index < 300; index += 7)
      printf("%a\n", values[index]);
  }
}
