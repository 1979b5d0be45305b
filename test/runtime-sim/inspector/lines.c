// Each operation of a bundle keeps its own source line, and a loop has the line of its `for`.
// RUN: q7-bundles %s --top=1 | FileCheck %s
// RUN: %clang -O2 -g -S %s -o %t.s && q7-as %t.s -o %t.o && q7-bundles %t.o --top=1 | FileCheck %s
// RUN: q7-bundles %s --loops | grep "remainder loop"

#include <xtensa/tie/xt_ivpn.h>

void scale(xb_vecN_2xf32 *restrict out, const xb_vecN_2xf32 *in, float gain, int count) {
  for (int i = 0; i < count; i++) { // CHECK: Hardware loop {{.*}}lines.c:[[@LINE]]
    xb_vecN_2xf32 loaded = in[i];
    xb_vecN_2xf32 scaled = loaded * gain;
    out[i] = scaled;
  }
}
// CHECK: 12,10,11 | ivp_sv{{[^|]*}} | ivp_lv{{.*}} | ivp_mul
