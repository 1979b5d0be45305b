// An immediate that is not known until inlining is still checked, and the error names the call.
// RUN: not q7-clang -O0 -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not q7-clang -O2 -c %s -o %t.o 2>&1 | FileCheck %s
#include <xtensa/tie/xt_ivpn.h>

static inline xb_vecNx16 helper(xb_vecNx16 a, int bits) {
  // CHECK-DAG: late-errors.c:[[#@LINE+1]]:{{.*}} error: argument 2 of IVP_SRAINX16 is 17, but must
  return IVP_SRAINX16(a, bits + 1);
}

xb_vecNx16 too_far(xb_vecNx16 a) { return helper(a, 16); }

// CHECK-DAG: late-errors.c:[[#@LINE+1]]:{{.*}} error: argument 2 of IVP_REPNX16 must be a constant
xb_vecNx16 variable(xb_vecNx16 a, int lane) { return IVP_REPNX16(a, lane); }
