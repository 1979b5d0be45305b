// A memory dependence that prevents vectorization is reported with its distance and its accesses.
// RUN: %clang -O2 -S -o /dev/null -Rpass-missed=loop-vectorize %s 2>&1 | FileCheck %s

void add_previous(short *a, int n) {
  // CHECK: loop-carried dependence with distance 3 between the store at {{.*}}dependences.c:[[@LINE+2]]:{{[0-9]+}} and the access at {{.*}}dependences.c:[[@LINE+2]]:
  for (int i = 3; i < n; i++)
    a[i] = (short)(a[i - 3] + 1);
}
