// Loops with an early exit and other effects. test/execution/random-tiled-nests.test checks their
// results.
// RUN: %clang -O2 -S -o /dev/null -Rpass=loop-vectorize -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark

// The remark is that of the loop over the iterations before the exit.
// CHECK: early-exit.c:[[#@LINE+3]]:{{.*}} remark: vectorized loop
int sum_until_zero(const short *in, int count) {
  int sum = 0;
  for (int i = 0; i < count && in[i]; i++)
    sum += in[i];
  return sum;
}

// CHECK: early-exit.c:[[#@LINE+2]]:{{.*}} remark: vectorized loop
void scale_until_negative(short *out, const short *in) {
  for (int i = 0; in[i] >= 0; i++)
    out[i] = in[i] * 3;
}

// CHECK: early-exit.c:[[#@LINE+2]]:{{.*}} remark: vectorized loop
void invert_until_zero(unsigned char *data, int count) {
  for (int i = 0; i < count; i++) {
    if (!data[i])
      break;
    data[i] = ~data[i];
  }
}

// The exit depends on the sum.
int sum_until_limit(const short *in, int count, int limit) {
  int sum = 0;
  for (int i = 0; i < count && sum < limit; i++)
    sum += in[i];
  return sum;
}
