// A nest whose inner loop has a low trip count runs as scalar code, after one test ahead of the nest.
// RUN: %clang -O2 -S -emit-llvm -o - %s | FileCheck %s
// RUN: %clang -O2 -S -emit-llvm -mllvm -q7-disable-pass=q7-vectorize-trip-count-guards -o - %s | FileCheck %s --check-prefix=UNGUARDED

// CHECK-LABEL: @sum_rows(
// CHECK-NOT: phi
// CHECK: icmp {{[us][lg]t}} i32 %{{[0-9]+}}, {{[5-9]|[1-9][0-9]+$}}
// CHECK-NEXT: br {{.*}} !prof
// CHECK-DAG: load i16
// CHECK-DAG: call {{.*}} @llvm.q7.
// CHECK-NOT: trip_count_guard
// UNGUARDED-NOT: load i16
// UNGUARDED: call {{.*}} @llvm.q7.
// UNGUARDED-NOT: load i16
void record_sum(int sum);
void sum_rows(const short *input, int row_count, int column_count) {
  for (int row = 0; row < row_count; row++) {
    int sum = 0;
    for (int column = 0; column < column_count; column++)
      sum += input[row * column_count + column];
    record_sum(sum);
  }
}
