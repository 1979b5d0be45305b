// Accumulators and lanes move through vector registers, and are not spilled without need.
// RUN: %clang -O2 -S %s -o - | FileCheck %s --implicit-check-not=Spill

#include <stdint.h>
#include <xtensa/tie/xt_ivpn.h>

// CHECK-LABEL: pack_or_copy:
// CHECK-NOT: l32i
void pack_or_copy(xb_vecNx48 *restrict sums, xb_vecNx16 *out, int is_last) {
  xb_vecNx48 sum = sums[0];
  if (is_last)
    *out = IVP_PACKVRNX48(sum, 4);
  else
    sums[1] = sum;
}

// All four accumulators are live when the first product needs one.
// CHECK-LABEL: rescale_sums:
void rescale_sums(xb_vecN_2x32v *restrict out, const xb_vec2Nx8 *in, xb_vecN_2x32v gain,
                  xb_vecN_2x32v shift, int count) {
  xb_vec2Nx24 sums[4] = {0, 0, 0, 0};
  for (int i = 0; i < count; i++)
#pragma unroll
    for (int k = 0; k < 4; k++)
      IVP_MULA2NX8(sums[k], in[i], in[i + k]);
#pragma unroll
  for (int k = 0; k < 4; k++) {
    xb_vecN_2x32v parts[] = {IVP_CVT32S2NX24LL(sums[k]), IVP_CVT32S2NX24LH(sums[k]),
                             IVP_CVT32S2NX24HL(sums[k]), IVP_CVT32S2NX24HH(sums[k])};
#pragma unroll
    for (int part = 0; part < 4; part++)
      *out++ = IVP_PACKVN_2X64W(IVP_MULN_2X32(parts[part], gain), shift);
  }
}

// CHECK-LABEL: sum_row:
// CHECK-NOT: movav32
// CHECK: ssn_2x32
void sum_row(int32_t *out, const int16_t *in, int width) {
  int32_t sum = 0;
  for (int x = 0; x < width; x++)
    sum += in[x];
  *out = sum;
}
