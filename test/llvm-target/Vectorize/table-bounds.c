// A loop whose stores may alias a table of unknown size is vectorized behind a loop that computes
// the bounds of the table offsets. If the stores overlap the table or the indices, it stays scalar.
// RUN: %clang -O2 -massume-local-memory -S -o %t.s %s -Rpass=vectorize 2>&1 | FileCheck %s
// RUN: %clang -O2 -massume-local-memory -S -o %t.s %s -Rpass-missed=vectorize \
// RUN:   -mllvm -q7-disable-pass=q7-vectorize-table-bounds 2>&1 | FileCheck %s --check-prefix=DISABLED
// RUN: %same_as_host -O2 "-O2 -massume-local-memory"

#include "Inputs/kernels.h"

__attribute__((noinline)) void look_up(u8 *out, const u8 *in, const u8 *table, int n, int scale) {
  // DISABLED: table-bounds.c:[[@LINE+2]]:{{.*}} whose bounds are unknown
  // CHECK: table-bounds.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}table bounds)
  EACH out[i] = table[in[i] * scale] + 1;
}

__attribute__((noinline)) void resample(u8 *out, const u8 *in, int n, int step) {
  // DISABLED: table-bounds.c:[[@LINE+2]]:{{.*}} whose bounds are unknown
  // CHECK: table-bounds.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}table bounds)
  EACH out[i] = in[i * step >> 2] + 1;
}

// The range of a 16-bit index covers the output, but the indices that occur do not.
__attribute__((noinline)) void map_samples(u16 *out, const u16 *in, const u16 *table, int n) {
  // CHECK: table-bounds.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}table bounds)
  EACH out[i] = table[in[i]];
}

KERNEL(wide_indices, u16, u16) {
  EACH out[2048 + i] = a[i] & 1023;
  map_samples(out + 1000 + 4 * p, out + 2048, out, n);
  return 0;
}

KERNEL(disjoint, u8, u8) {
  look_up(out, a, b, n, p);
  resample(out + 400, a, n, p);
  return 0;
}

KERNEL(in_place_indices, u8, u8) {
  look_up(out, out, b, n, p);
  return 0;
}

KERNEL(overwritten_indices, u8, u8) {
  look_up(out + 1, out, b, n, p);
  return 0;
}

KERNEL(overwritten_table, u8, u8) {
  look_up(out + 100, a, out, n, p);
  resample(out + 3, out, n, p);
  return 0;
}
