// Gathers and scatters access only local data RAM. Each kernel runs on arrays there and in system
// RAM, and gives the host's results without a warning from the simulator.
// RUN: %same_as_host -O2 "-O2 -mllvm -q7-vectorize-plan=1" "-O2 -massume-local-memory" 2>&1 | FileCheck %s --check-prefix=SIM
// RUN: %clang -O2 -Rpass=loop-vectorize -Rpass-missed=loop-vectorize -S -o %t.s %s 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t.s
// RUN: %clang -O2 -mllvm -q7-vectorize-gathers=false -S -o - %s | not grep -E 'ivp_(gather|scatter)'
// SIM-NOT: warning

#include "../../execution/Inputs/loops.h"
#include <stdio.h>

#define KERNEL __attribute__((noinline)) void
#define LOCAL __attribute__((section(".dram0.data")))
enum { LENGTH = 4096 };
typedef struct { int16_t out[LENGTH], a[LENGTH], b[LENGTH]; } arrays;
LOCAL arrays local_arrays;
arrays system_arrays;

// CHECK-LABEL: {{^}}proven_local:
// CHECK-NOT: ivp_lsr
// CHECK: ivp_gatheranx16
// CHECK-NOT: ivp_lsr
// CHECK: .Lfunc_end
KERNEL proven_local(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  // REMARK: local-memory.c:[[@LINE+1]]:3: remark: vectorized loop ({{[^;]*}}) [-Rpass
  for (int i = 0; i < n; i++) out[i] = local_arrays.b[a[i] & 4095];
}

// CHECK-LABEL: {{^}}proven_system:
// CHECK-NOT: ivp_gather
// CHECK: ivp_lsrnx16
// CHECK-NOT: ivp_gather
// CHECK: .Lfunc_end
KERNEL proven_system(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  // REMARK: local-memory.c:[[@LINE+2]]:3: remark: vectorized loop ({{.*}}); uses no gather or scatter on data that may be outside local data RAM
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++) out[i] = (system_arrays.b[a[i] & 4095] * 3 + b[i] * a[i]) >> 7;
}

// CHECK-LABEL: {{^}}checked_table:
// CHECK: ivp_gatheranx16
// CHECK: .Lfunc_end
KERNEL checked_table(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  // REMARK: local-memory.c:[[@LINE+1]]:3: remark: vectorized loop ({{.*}}if a run-time check finds the data in local data RAM
  for (int i = 0; i < n; i++) out[i] = b[a[i] & 4095];
}

// CHECK-LABEL: {{^}}large_register_table:
// CHECK-NOT: ivp_{{gather|lsr}}
// CHECK: ivp_selnx16
// CHECK-NOT: ivp_{{gather|lsr}}
// CHECK: .Lfunc_end
KERNEL large_register_table(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = system_arrays.b[a[i] & 511];
}

// CHECK-LABEL: {{^}}conditional_load:
// CHECK: ivp_sqz2n
// CHECK: .Lfunc_end
KERNEL conditional_load(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] > 30000 ? b[i] : 7;
}

KERNEL conditional_invariant(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  for (int i = 0; i < n; i++) out[i] = a[i] > 30000 ? b[3] ^ a[i] : 7;
}

// CHECK-LABEL: {{^}}column_store:
// CHECK: ivp_scatternx16
// CHECK: .Lfunc_end
KERNEL column_store(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] & 3) out[11 * i] = (a[i] * 5 + (a[i] >> 3) * (a[i] ^ 77)) >> 4;
}

// The bins are local, but the temporary counts would be on the stack.
// CHECK-LABEL: {{^}}histogram:
// CHECK-NOT: ivp_scatter
// CHECK: .Lfunc_end
KERNEL histogram(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
  // REMARK: local-memory.c:[[@LINE+1]]:3: remark: loop not vectorized: {{.*}}local data RAM; see -massume-local-memory
  for (int i = 0; i < n; i++) local_arrays.b[a[i] & 255]++;
}

int main(void) {
  static void (*const kernels[])(int16_t *, const int16_t *, const int16_t *, int) = {
      proven_local,     proven_system,         checked_table, large_register_table,
      conditional_load, conditional_invariant, column_store,  histogram};
  arrays *const memories[] = {&local_arrays, &system_arrays};
  uint32_t state = 1;
  for (int i = 0; i < 2 * LENGTH; i++) {
    memories[i % 2]->a[i / 2] = draw_random(&state) >> 8;
    memories[i % 2]->b[i / 2] = draw_random(&state) >> 8;
  }
  for (unsigned kernel = 0; kernel < sizeof kernels / sizeof *kernels; kernel++) {
    uint32_t hash = 0;
    for (int run = 0; run < 16; run++) {
      int16_t *out = memories[run & 1]->out;
      kernels[kernel](out + run, system_arrays.a + 3 * run, memories[run >> 1 & 1]->b, 23 * run);
      for (int i = 0; i < LENGTH; i++) hash = hash * 31 + out[i] + local_arrays.b[i];
    }
    printf("kernel %u: %08x\n", kernel, (unsigned)hash);
  }

  // No lane is selected, so no line of b may be loaded.
  static const int16_t zeros[300];
  conditional_load(system_arrays.out, zeros, NULL, 300);
  conditional_invariant(system_arrays.out, zeros, NULL, 300);
}
