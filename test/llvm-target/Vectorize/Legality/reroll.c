// The copies of a body that is unrolled by hand become lanes, so no select interleaves them.
// RUN: %clang -O2 -massume-local-memory -S -o - %s | FileCheck %s
// RUN: %clang -O2 -massume-local-memory -S -o - %s -mllvm -q7-disable-pass=q7-vectorize-rerolling \
// RUN:   | FileCheck %s --check-prefix=DISABLED
// RUN: %same_as_host -O2 "-O2 -massume-local-memory"

#include "../Inputs/kernels.h"

// CHECK-LABEL: {{^}}scale_pairs:
// CHECK-NOT: ivp_{{d?}}sel
// CHECK: .size scale_pairs
// DISABLED-LABEL: {{^}}scale_pairs:
// DISABLED: ivp_{{d?}}sel
// DISABLED: .size scale_pairs
KERNEL(scale_pairs, u32, u32) {
  for (; n >= 2; n -= 2, a += 2, b += 2, out += 2) {
    u32 first = a[0] * 8 + b[0], second = a[1] * 8 + b[1];
    out[0] = first, out[1] = second;
  }
  return 0;
}

// CHECK-LABEL: {{^}}different_copies:
// CHECK: ivp_{{d?}}sel
// CHECK: .size different_copies
KERNEL(different_copies, u32, u32) {
  for (; n >= 2; n -= 2, a += 2, b += 2, out += 2)
    out[0] = a[0] * 8 + b[0], out[1] = a[1] * 8 - b[1];
  return 0;
}

// The four weights of a record are gathered as one word.
// CHECK-LABEL: {{^}}packed_weights:
// CHECK-NOT: ivp_gatheranx8u
// CHECK: ivp_gatheran_2x32
// CHECK-NOT: ivp_gatheranx8u
// CHECK: .size packed_weights
KERNEL(packed_weights, u32, u8) {
  for (; n >= 4; n -= 4, a += 4, b += 52, out += 4) {
    const u32 *biases = (const u32 *)b;
    out[0] = biases[0] + a[0] * b[16], out[1] = biases[1] + a[1] * b[17];
    out[2] = biases[2] + a[2] * b[18], out[3] = biases[3] + a[3] * b[19];
  }
  return 0;
}
