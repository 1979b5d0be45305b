// RUN: %clang -O2 -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='!alias.scope' --implicit-check-not=annotation
// RUN: %clang -O2 -S -emit-llvm -mllvm -q7-disable-pass=q7-restrict-scopes %s -o - \
// RUN:   | FileCheck %s --check-prefix=DISABLED
// DISABLED-NOT: noalias.scope.decl

// CHECK-LABEL: @copy_rows(
// CHECK-COUNT-2: call void @llvm.experimental.noalias.scope.decl
// CHECK: load i32, {{.*}} !alias.scope [[IN:![0-9]+]], !noalias [[OUT:![0-9]+]]
// CHECK: store i32 {{.*}} !alias.scope [[OUT]], !noalias [[IN]]
void copy_rows(int **planes, int height) {
  const int *restrict in = planes[0];
  int *restrict out = planes[1];
  for (int y = 0; y < height; y++) {
    const int *row = in + 100 * y;
    *out++ = *row + 1;
  }
}

// The promise holds for one iteration only.
// CHECK-LABEL: @declare_in_loop(
void declare_in_loop(int *a, int *b, int count) {
  for (int i = 0; i < count; i++) {
    int *restrict out = a + i, *restrict in = b + i;
    *out = *in + 1;
  }
}

// CHECK-LABEL: @use_after_block(
void use_after_block(int *a, int *b, int count) {
  int *out, *in;
  {
    int *restrict first = a, *restrict second = b;
    out = first, in = second;
  }
  for (int i = 0; i < count; i++)
    out[i] = in[i] + 1;
}

// CHECK-LABEL: @start_from_one_buffer(
void start_from_one_buffer(int *buffer, int distance, int count) {
  int *restrict in = buffer, *restrict out = buffer + distance;
  for (int i = 0; i < count; i++)
    out[i] = in[i] + 1;
}
