// Values that are folded over a loop.
// RUN: %clang -O2 -mno-pipeline -S -o - %s | FileCheck %s
// RUN: %same_as_host -O2 "-O3 -g"

#include "Inputs/kernels.h"

// CHECK-LABEL: {{^}}dot:
// CHECK: ivp_mula2nx8
KERNEL(dot, u8, s8) {
  int sum = p;
  EACH sum -= a[i] * -b[i];
  return sum;
}

// The largest products, for far longer than 24 bits last.
KERNEL(drained, u8, u8) {
  u32 sum = 0;
  for (int i = 0; i < 90 * n; i++) sum += (a[i] | 0xfe) * (b[i] | 0xfe);
  return sum;
}

// CHECK-LABEL: {{^}}count:
// CHECK: ivp_add2nx8t
KERNEL(count, u8, u8) {
  int count = 0;
  for (int i = 0; i < 98 * n; i++)
    if (a[i] != 7) count++;
  return count;
}

// CHECK-LABEL: {{^}}energy:
// CHECK: ivp_mulanx16
KERNEL(energy, u8, s16) {
  int64_t sum = 0;
  EACH sum += a[i] * a[i];
  return sum;
}

// CHECK-LABEL: {{^}}hamming:
// CHECK: ivp_popc2nx8
KERNEL(hamming, u8, u32) {
  int sum = 0;
  EACH sum += __builtin_popcount(a[i] ^ b[i]);
  return sum;
}

// CHECK-LABEL: {{^}}first_peak:
// CHECK: ivp_rmaxu
KERNEL(first_peak, u8, u8) {
  int best = -1, where = -1;
  EACH if (a[i] >> p > best) best = a[i] >> p, where = i;
  return best * 1000 + where;
}

KERNEL(any, u8, s16) {
  _Bool found = 0, all = 1;
  EACH found |= a[i] > 32000, all &= b[i] > -32500;
  return 2 * found + all;
}

// CHECK-LABEL: {{^}}running:
// CHECK: ivp_repn_2x32
KERNEL(running, u32, u8) {
  u32 sum = p;
  EACH out[i] = sum += a[i];
  return sum;
}

// The largest magnitude is the same in any order.
// CHECK-LABEL: {{^}}peak:
// CHECK: ivp_rmaxnumn_2xf32
KERNEL(peak, u8, s16) {
  float peak = 0;
  EACH {
    float level = __builtin_fabsf(a[i] * 0.5f);
    if (level > peak) peak = level;
  }
  return peak * 2;
}

// CHECK-LABEL: {{^}}ordered:
// CHECK-NOT: ivp_addn_2xf32
// CHECK: .Lfunc_end
KERNEL(ordered, u8, s16) {
  float sum = 0;
  EACH sum += a[i] * 1000.1f;
  return sum;
}

// CHECK-LABEL: {{^}}reordered:
// CHECK: ivp_addn_2xf32
KERNEL(reordered, u8, u8) {
#pragma clang fp reassociate(on)
  float sum = p;
  EACH sum += a[i];
  return sum;
}
