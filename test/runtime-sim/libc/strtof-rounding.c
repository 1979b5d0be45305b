// strtof follows the rounding mode in FCR.
// RUN: %clang -O2 -fno-builtin %s -o %t && %sim %t
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <xtensa/tie/xt_ivpn.h>

int main(void) {
  enum { NEAREST, TOWARD_ZERO, UPWARD, DOWNWARD };
  const float below_tenth = 0x1.999998p-4f, above_tenth = 0x1.99999ap-4f;
  XT_WUR_FCR(UPWARD);
  assert(strtof("0.1", NULL) == above_tenth && strtof("-0.1", NULL) == -below_tenth);
  XT_WUR_FCR(DOWNWARD);
  assert(strtof("0.1", NULL) == below_tenth && strtof("-0.1", NULL) == -above_tenth);
  XT_WUR_FCR(TOWARD_ZERO);
  assert(strtof("0.5", NULL) == 0.5f && errno == 0);
  assert(strtof("1e39", NULL) == FLT_MAX && errno == ERANGE);
}
