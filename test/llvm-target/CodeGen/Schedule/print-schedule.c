// RUN: %clang -O2 -fno-vectorize -mllvm -q7-print-schedule -S %s -o /dev/null 2>&1 | FileCheck %s

// A multiply takes three cycles and the exclusive or one.
// CHECK: modulo schedule of compute_hash: II 4, stages {{[0-9]+}}, unroll factor 1, kernel copies
// CHECK-DAG: cycle {{[0-3]}}, stage 0: l32i
// CHECK-DAG: cycle {{[0-3]}}, stage {{[0-9]}}: mull
// CHECK-DAG: cycle {{[0-3]}}, stage {{[0-9]}}: xor
// CHECK: list schedule of compute_hash, %bb.0: length
// CHECK-NEXT: cycle 0: {{.*}}ENTRY
unsigned compute_hash(const unsigned *in, unsigned factor, int count) {
  unsigned hash = 1;
  for (int i = 0; i < count; i++)
    hash = hash * factor ^ in[i];
  return hash;
}
