// Gathered data is ready four cycles after its stage, and the schedule must allow for them.
// RUN: %clang -O2 -c %s -o %t.o && q7-bundles --loops %t.o | FileCheck %s
// CHECK: Hardware loop
// CHECK: diagnosis at the ResMII
#include <xtensa/tie/xt_ivpn.h>

void look_up(xb_vecNx16 *restrict out, const xb_vecNx16U *offsets, const short *table) {
  for (int i = 0; i < 240; i++)
    out[i] = IVP_GATHERNX16(table, offsets[i]);
}
