// A value or a sibling loop that an inner loop uses is emitted ahead of that loop, not inside it.
// RUN: %clang -O2 -S -emit-llvm -o %t.ll %s
// RUN: opt -passes='print<loops>' -disable-output %t.ll 2>&1 | FileCheck %s --implicit-check-not='depth 3'
// RUN: %clang -O2 -c -Rpass=loop-vectorize -o %t.o %s 2>&1 | FileCheck %s --check-prefix=REMARK

// CHECK: Loop at depth 2
void count_above_mean(int *restrict output, const short *input, int column_count, int row_count) {
  // REMARK: loop-depth.c:[[@LINE+1]]:3: remark: vectorized loop
  for (int i = 0; i < column_count; i++) {
    int sum = 0, above_mean = 0, above_count = 0;
    for (int j = 0; j < row_count; j++)
      sum += input[j * column_count + i];
    for (int j = 0; j < row_count; j++)
      above_mean += input[j * column_count + i] > sum >> 6;
    for (int j = 0; j < row_count; j++)
      above_count += input[j * column_count + i] > above_mean;
    output[i] = above_count;
  }
}
