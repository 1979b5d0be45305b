// Remarks report the outcome for each loop, and options disable the vectorizer.
// RUN: %clang -O2 -Rpass=loop-vectorize -Rpass-missed=loop-vectorize -S -o /dev/null %s 2>&1 | FileCheck %s
// RUN: %clang -O1 -S -o - %s | FileCheck %s --check-prefix=OFF
// RUN: %clang -Os -S -o - %s | FileCheck %s --check-prefix=OFF
// RUN: %clang -O2 -fno-vectorize -S -o - %s | FileCheck %s --check-prefix=OFF
// RUN: %clang -O2 -mno-flix -S -o - %s | FileCheck %s --check-prefix=OFF
// RUN: %clang -O2 -mvendor-encodings -S -o - %s | FileCheck %s --check-prefix=OFF
// OFF: plain:
// OFF-NOT: ivp_

void plain(char *restrict out, const char *in, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: vectorized loop (vectorization width: 64, estimated II: 1)
  for (int i = 0; i < n; i++) out[i] = ~in[i];
}

void may_overlap(char *out, const char *in, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: vectorized loop ({{.*}}, run-time checks: overlap)
  for (int i = 0; i < n; i++) out[i] = ~in[i];
}

void gain(short *restrict out, const short *in, int gain, int n) {
  // CHECK: remarks.c:[[@LINE+2]]:3: remark: vectorized loop ({{.*}}, run-time checks: value range)
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: vectorized loop
  for (int i = 0; i < n; i++) out[i] = in[i] * gain >> 15;
}

void feedback(int *a, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: loop not vectorized:
  for (int i = 3; i < n; i++) a[i] ^= a[i - 3];
}

int search(const int *a, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: vectorized loop
  for (int i = 0; i < n; i++)
    if (!a[i]) return i;
  return -1;
}

void declined(char *restrict out, const char *in, int n) {
  // CHECK-NOT: remark: vectorized
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++) out[i] = ~in[i];
}
