// Loops that must be rewritten before they can be widened well.
// RUN: %clang -O2 -massume-local-memory -mno-pipeline -S -o - %s | FileCheck %s
// RUN: %same_as_host -O2 "-O3 -g -massume-local-memory"

#include "Inputs/kernels.h"

// CHECK-LABEL: {{^}}search:
// CHECK: ivp_eq{{2nx8|nx16}}
// CHECK: .Lfunc_end
KERNEL(search, u8, u8) {
  EACH if (a[i] == (u8)p) return i;
  return -1;
}

// The constant length leaves only the interior and its two ends.
// CHECK-LABEL: {{^}}clamped:
// CHECK-NOT: gather
// CHECK: ivp_sapos_fp
// CHECK-NOT: gather
// CHECK: .Lfunc_end
KERNEL(clamped, u8, u8) {
  for (int i = 0; i < 300; i++) out[i] = a[clamp(i - 1, 0, 299)] ^ a[clamp(i + 2, 0, 299)];
  return 0;
}

// The sum stays in accumulators, with nothing stored between the multiplies.
// CHECK-LABEL: {{^}}passes:
// CHECK: ivp_mul{{(us)?}}anx16
// CHECK: .Lfunc_end
KERNEL(passes, int, s16) {
  for (int k = 0; k < p; k++)
    EACH out[i] += (u32)b[k] * a[k * n + i];
  return 0;
}

// CHECK-LABEL: {{^}}packed:
// CHECK: ivp_sqzn
// CHECK: .Lfunc_end
KERNEL(packed, s16, s16) {
  int count = 0;
  EACH if (a[i] > p) out[count++] = a[i];
  return count;
}

// CHECK-LABEL: {{^}}digits:
// CHECK-NOT: gather
// CHECK: ivp_shfl2nx8
// CHECK-NOT: gather
// CHECK: .Lfunc_end
KERNEL(digits, u8, u8) {
  EACH out[i] = "0123456789abcdef"[a[i] >> 4];
  return 0;
}

// CHECK-LABEL: {{^}}wide_sum:
// CHECK: ivp_packvrnx48
// CHECK: .Lfunc_end
KERNEL(wide_sum, s16, s16) {
  EACH {
    int64_t sum = 0;
    for (int k = 0; k < 5 * p; k++) sum += a[i + k] * b[k];
    sum = (sum + (1 << 17)) >> 18;
    out[i] = sum < -32768 ? -32768 : sum > 32767 ? 32767 : sum;
  }
  return 0;
}

// CHECK-LABEL: {{^}}position:
// CHECK: ivp_rmaxnx16
// CHECK: .Lfunc_end
KERNEL(position, s16, s16) {
  int best = 0;
  EACH if (a[i] > a[best]) best = i;
  return best;
}

typedef struct { u8 *pixels; int width; } row;

// CHECK-LABEL: {{^}}invert:
// CHECK: ivp_sapos_fp
// CHECK: .Lfunc_end
__attribute__((noinline)) void invert(const row *to, const row *from) {
  for (int i = 0; i < from->width; i++) to->pixels[i] = ~from->pixels[i];
}

KERNEL(fields, u8, u8) {
  invert(&(row){out, n}, &(row){(u8 *)a, n});
  return 0;
}

__attribute__((noinline)) int fill(u8 *out, const u8 *in, const int *length) {
  int i = 0;
  for (; i < *length; i++) out[i] = in[i] & 127;
  return i;
}

// Here a store does shorten the loop, so the check must send it to the scalar one.
KERNEL(overwritten_bound, int, u8) {
  out[5] = 250;
  u8 source[256] = {[20] = 70 + p};
  return fill((u8 *)out, source, out + 5);
}

// CHECK-LABEL: {{^}}quotient:
// CHECK: ivp_sapos_fp
// CHECK: .Lfunc_end
KERNEL(quotient, u8, u8) {
  for (u32 i = 0; i < (u32)n / p; i++) out[i] = a[i] + 1;
  return 0;
}

// Scalar evolution looks from each loop into the vector code of the one before.
KERNEL(softmax, u8, s8) {
  int most = -128;
  u32 sum = 0;
  EACH if (a[i] > most) most = a[i];
  EACH sum += ((const u16 *)b)[most - a[i]];
  u32 scale = (1U << 31) / (sum | 1);
  EACH out[i] = ((const u16 *)b)[most - a[i]] * scale >> 12;
  return sum;
}

// RUN: %clang -O2 -Rpass='loop-vectorize|q7-pipeliner' -c -o /dev/null %s 2>&1 | FileCheck %s --check-prefix=ROWS
KERNEL(short_rows, int, s8) {
  // ROWS-DAG: shapes.c:[[@LINE+1]]:3: remark: loop pipelined
  for (int y = 0; y < p; y++) {
    int sum = 0;
    // ROWS-DAG: shapes.c:[[@LINE+1]]:5: remark: vectorized loop ({{.*}}, maximum trip count: {{[0-9]+}})
    EACH sum += a[y * n + i] * b[i];
    out[y] = sum;
  }
  return 0;
}

// CHECK-LABEL: {{^}}count_levels:
// CHECK: ivp_scatterincnx16
// CHECK: .Lfunc_end
__attribute__((noinline)) void count_levels(u32 *bins, const u8 *levels, int n) {
  EACH bins[levels[i]]++;
}

// One bin takes more than 16 bits can count. Then the levels lie within the bins.
KERNEL(histogram, u32, u8) {
  static u8 levels[200000];
  EACH levels[500 * i] = a[i];
  count_levels(out, levels, 600 * n);
  count_levels(out, (u8 *)out + 1, n);
  return 0;
}

// CHECK-LABEL: {{^}}narrow_counter:
// CHECK: ivp_sapos_fp
// CHECK: .Lfunc_end
KERNEL(narrow_counter, u8, u8) {
  for (u16 i = 0; i < n; i++) out[i] = a[i & 7];
  return 0;
}

// This one is left to LLVM's vectorizer, which must not take i & 7 for i.
KERNEL(narrow_counter_unequal, u8, u8) {
  for (u16 i = 0; i != n; i++) out[i] = a[i & 7];
  return 0;
}
