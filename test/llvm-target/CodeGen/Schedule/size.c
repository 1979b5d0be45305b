// -Os keeps scalar code in 16- and 24-bit instructions, and does not pipeline.
// RUN: %clang -Os -S %s -o - | FileCheck %s --implicit-check-not='{ ' --implicit-check-not=q7.loop
// RUN: %clang -O2 -S %s -o - | FileCheck %s --check-prefix=FAST

// CHECK: loop a3,
// CHECK: l32i.n
// CHECK: addi.n
// FAST: $q7.loop
// FAST-NEXT: { {{.*}}; {{.*}} }
unsigned hash(const unsigned *words, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; i++)
    sum = sum * 33 ^ words[i];
  return sum;
}
