// Results that are integers or powers of two are exact, although the functions are not correctly
// rounded in general.
// RUN: %clang -O2 %s -o %t && %sim %t
// RUN: %clang -O0 %s -o %t && %sim %t
#define _GNU_SOURCE
#include <complex.h>
#include <math.h>
#include <stdio.h>

static int failure_count;

static void check_result(const char *call, int index, double actual, double expected) {
  if (actual != expected) {
    printf("%s with i = %d is %a, expected %a\n", call, index, actual, expected);
    failure_count++;
  }
}

#define CHECK(call, expected) check_result(#call, i, call, expected)

int main(void) {
  double power = 0x1p-1074;
  for (int i = -1074; i < 1024; i++, power *= 2) {
    CHECK(log2(power), i);
    CHECK(exp2(i), power);
    if (i >= -149 && i < 128) {
      CHECK(log2f((float)power), i);
      CHECK(exp2f((float)i), power);
    }
  }
  power = 1;
  double factorial = 1;
  for (int i = 0; i <= 22; i++, power *= 10, factorial *= i) {
    CHECK(log10(power), i);
    CHECK(exp10(i), power);
    CHECK(tgamma(i + 1), factorial);
    if (i <= 10) {
      CHECK(log10f((float)power), i);
      CHECK(exp10f((float)i), power);
    }
    if (i <= 13)
      CHECK(tgammaf((float)i + 1), factorial);
  }
  for (int i = -255; i <= 255; i++) {
    volatile float x = (float)i;
    volatile double y = i;
    CHECK(cbrt(y * y * y), i);
    CHECK(cbrtf(x * x * x), i);
    CHECK(pow(y, 3), i * i * i);
    CHECK(powf(x, 3), i * i * i);
    CHECK(hypot(3 * y, 4 * y), 5 * fabs(y));
    CHECK(hypotf(3 * x, 4 * x), 5 * fabs(y));
    CHECK(cimagf(csqrtf(CMPLXF(-x * x, 0))), fabs(y));
    CHECK(creal(cpow(fabs(y), 3)), fabs(y * y * y));
  }
  return failure_count != 0;
}
