// With --host, -ffast-math flushes no denormal, as on the Q7.
// RUN: q7-clang --host -O2 -ffast-math %s -o %t && %t
// RUN: %clang -O2 -ffast-math %s -o %t && %sim %t
#include "Inputs/float-environment.h"

static volatile float denormal = 0x5p-149F, one = 1;

int main(void) {
  EXPECT(XT_RFR(XT_MUL_S(denormal, one)) == 5);
  EXPECT(XT_RFR(denormal * one) == 5);
  return failure_count;
}
