// Loops that reach their ResMII only if the compiler adds no recurrence or register pressure.
// RUN: %clang -O2 -c %s -o %t.o -fno-caret-diagnostics -Rpass=q7-pipeliner 2>&1 | FileCheck %s

#include <xtensa/tie/xt_ivpn.h>

// The two streams start from one pointer, and each needs its own register.
void scale_in_place(xb_vecNx16 *data, int count) {
  xb_vecNx16 *source = data, *destination = data, value;
  valign load = IVP_LANX16_PP(source), store = IVP_ZALIGN();
  // CHECK: :[[@LINE+1]]:3: remark: loop pipelined: II = 1,
  for (int i = 0; i < count; i++) {
    IVP_LANX16_IP(value, load, source);
    IVP_SANX16_IP(IVP_ADDSNX16(value, value), store, destination);
  }
  IVP_SAPOSNX16_FP(store, destination);
}

xb_vecNx16 find_minimum(const xb_vecNx16 *in, int count) {
  xb_vecNx16 minimum = 100;
  // CHECK: :[[@LINE+1]]:3: remark: loop pipelined: II = 0.5,
  for (int i = 0; i < count; i++)
    minimum = IVP_MINNX16(minimum, in[i]);
  return minimum;
}

// Twenty rows have more pointers than there are registers, and more pairs than an overlap check.
void dilate_rows(xb_vecNx16 *out, const xb_vecNx16 *in, int pitch, int count) {
  // CHECK: :[[@LINE+1]]:3: remark: loop pipelined: II = {{10.5|11}},
  for (int x = 0; x < count; x++) {
    xb_vecNx16 maximum = in[x];
#pragma unroll
    for (int row = 1; row < 20; row++)
      maximum = IVP_MAXNX16(maximum, in[x + row * pitch]);
    out[x] = maximum;
  }
}

// Five accumulators have an invariant initial value: 10 operations in the MAC slot.
void evaluate_polynomial(xb_vecNx16 *restrict out, const xb_vecNx16 *in,
                         const xb_vecNx16 *coefficients, int count) {
  // CHECK: :[[@LINE+1]]:3: remark: loop pipelined: II = 10,
  for (int i = 0; i < count; i++) {
    xb_vecNx16 value = in[i];
#pragma unroll
    for (int k = 0; k < 5; k++) {
      xb_vecNx48 sum = IVP_MULNX16(coefficients[k], 256);
      IVP_MULANX16(sum, value, in[i]);
      value = IVP_PACKVRNX48(sum, 8);
    }
    out[i] = value;
  }
}

// The pitch is unknown, so only the overlap check separates a row's store from the next row's load.
void brighten_column(xb_vecNx16 *data, int pitch, int count) {
  // CHECK: :[[@LINE+1]]:3: remark: loop pipelined: II = 1,
  for (int y = 0; y < count; y++)
    data[y * pitch] = IVP_ADDSNX16(data[y * pitch], 7);
}

// Tail duplication gives this loop two entries.
void brighten_after_call(xb_vecNx16 *restrict out, const xb_vecNx16 *in, int count,
                         void (*prepare)(void)) {
  if (prepare)
    prepare();
  // CHECK: :[[@LINE+1]]:3: remark: loop pipelined: II = 1,
  do
    *out++ = IVP_ADDSNX16(*in++, 7);
  while (--count);
}
