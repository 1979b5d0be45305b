// RUN: %clang -O2 -mno-pipeline -fno-vectorize -S %s -o - | FileCheck %s

#include <xtensa/tie/xt_ivpn.h>

// CHECK-LABEL: steps_for_free:
// CHECK: loop{{(.w15)?}} {{a[0-9]+}}, [[END:.LBB[0-9_]+]]
// CHECK-NOT: addi
// CHECK: ivp_lv2nx8_ip {{.*}}, 64
// CHECK-NOT: addi
// CHECK: ivp_sv2nx8_xp
// CHECK-NEXT: [[END]]:
void steps_for_free(xb_vecNx16 *restrict out, const xb_vecNx16 *in, int stride, int count) {
  for (int i = 0; i < count; i++)
    out[i * stride] = IVP_NEGNX16(in[i]);
}

// CHECK-LABEL: leaves_early:
// CHECK: loop
// CHECK: beq
int leaves_early(const int *values, int count, int wanted) {
  for (int i = 0; i < count; i++)
    if (values[i] == wanted)
      return 1;
  return 0;
}

// The callee may use the loop registers. Here it is a helper that only selection calls.
// CHECK-LABEL: calls:
// CHECK-NOT: {{[{ ] *}}loop{{(.w15)?}} a
// CHECK: call8 __adddf3
// CHECK: bnez
double calls(const double *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum;
}

// CHECK-LABEL: stores_sometimes:
// CHECK: loop{{(.w15)?}} {{a[0-9]+}}, [[END:.LBB[0-9_]+]]
// CHECK-NOT: {{[{ ] *b[a-z]+(.w15|.n)? a}}
// CHECK: mov{{eqz|nez}}
// CHECK: [[END]]:
void stores_sometimes(int *restrict out, const int *in, int count) {
  for (int i = 0; i < count; i++)
    if (in[i] > 5)
      out[i] = in[i];
}
