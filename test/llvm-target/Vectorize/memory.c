// Streams, masks, gathers and nests.
// RUN: %clang -O2 -massume-local-memory -mno-pipeline -S -o - %s | FileCheck %s
// RUN: %same_as_host -O2 "-O3 -g -massume-local-memory"

#include "Inputs/kernels.h"

// No scalar access is left for a remainder.
// CHECK-LABEL: {{^}}pointers:
// CHECK-NOT: {{l8ui|s8i}}
// CHECK: ivp_sav2nx8_xp
// CHECK-NOT: {{l8ui|s8i}}
// CHECK: .Lfunc_end
KERNEL(pointers, u8, u8) {
  const u8 *end = a + n;
  while (a != end) *out++ = 255 - *a++;
  return a - end;
}

typedef struct { u8 r, g, b, a; } pixel;

KERNEL(swizzle, pixel, u8) {
  EACH out[i] = (pixel){a[3 * i + 2], a[3 * i + 1], a[3 * i], 255};
  return 0;
}

// CHECK-LABEL: {{^}}conditional_store:
// CHECK: ivp_sv2nx8t
KERNEL(conditional_store, s16, s16) {
  EACH if (a[i] > 99 * p) out[i] = a[i];
  return 0;
}

// Only the lanes that the source reads may be read.
// CHECK-LABEL: {{^}}conditional_load:
// CHECK: ivp_gatheran{{x16|_2x32}}t
KERNEL(conditional_load, s16, s16) {
  EACH out[i] = a[i] & 1 ? b[i] : a[i + 500];
  return 0;
}

// A table that may lie across two pages is gathered.
// CHECK-LABEL: {{^}}table:
// CHECK-DAG: ivp_sel2nx8
// CHECK-DAG: ivp_gatheranx8u
KERNEL(table, u8, u8) {
  EACH out[i] = b[a[i]];
  return 0;
}

// CHECK-LABEL: {{^}}transpose:
// CHECK: ivp_scatternx16
// CHECK: ivp_scatterw
KERNEL(transpose, s16, s16) {
  for (int y = 0; y < p; y++)
    EACH out[i * p + y] = a[y * n + i];
  return 0;
}

// CHECK-LABEL: {{^}}chroma:
// CHECK-NOT: gather
// CHECK: ivp_sapos_fp
KERNEL(chroma, u8, u8) {
  EACH out[i] = a[i] + b[i & ~1] - b[(i & ~1) + 1] + a[900 + i / 2];
  return 0;
}

KERNEL(mirror, s16, u8) {
  EACH out[n - 1 - i] = a[i] - b[n - i];
  return 0;
}

KERNEL(delay, s16, s16) {
  int last = p;
  EACH {
    out[i] = a[i] - (last >> 2);
    last = a[i] ^ b[i];
  }
  return 0;
}

// The store is ahead of the load by a distance that only a check can know.
KERNEL(in_place, u8, u8) {
  u8 *ahead = out + 12 - p, *behind = out + 5;
  EACH ahead[i] = behind[i] + a[i];
  return 0;
}

// More streams than alignment registers, and than pointers.
KERNEL(many_rows, u8, u8) {
  EACH {
    int sum = 0;
    for (int y = 0; y < 9; y++) sum += a[y * n + i] * b[y * n + i];
    out[i] = sum >> 11;
  }
  return 0;
}

// A 5x5 window is unrolled, and the loop along the row is vectorized.
// CHECK-LABEL: {{^}}window:
// CHECK-COUNT-5: ivp_mulus4t
KERNEL(window, u8, u8) {
  EACH {
    int sum = 0;
    for (int y = 0; y < 5; y++)
      for (int x = 0; x < 5; x++) sum += a[y * n + i + x] * (s8)b[5 * y + x];
    out[i] = clamp(sum >> 9, 0, 255);
  }
  return 0;
}

// Here the short loop stays, and becomes one vector.
// CHECK-LABEL: {{^}}block:
// CHECK: ivp_abssubu
KERNEL(block, u8, u8) {
  int sum = 0;
  for (int y = 0; y < 16; y++)
    for (int x = 0; x < 16; x++) sum += __builtin_abs(a[y * n + x] - b[y * n + x]);
  return sum;
}

// Each lane adds in the order of the source, so floats need no license to be reordered.
// CHECK-LABEL: {{^}}matrix:
// CHECK: ivp_addn_2xf32
KERNEL(matrix, float, s16) {
  for (int row = 0; row < 3; row++)
    EACH {
      float sum = 0;
      for (int k = 0; k < p - 1; k++) sum += a[row * p + k] * 0.1f * b[k * n + i];
      out[row * n + i] = sum;
    }
  return 0;
}
