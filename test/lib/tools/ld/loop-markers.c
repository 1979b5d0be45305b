// The marker of a pipelined loop does not hide the function's name from symbolizers.
// RUN: %clang -O2 %s -o %t
// RUN: llvm-nm --special-syms %t | sed -n 's/ . [$]q7.loop.*//p' | sed 's/^/0x/' > %t.addresses
// RUN: llvm-symbolizer -e %t < %t.addresses | FileCheck %s --implicit-check-not=q7.loop
// RUN: addr2line -fe %t < %t.addresses | FileCheck %s --implicit-check-not=q7.loop
// CHECK: scale_samples

void scale_samples(short *restrict output, const short *restrict input, int count) {
  for (int i = 0; i < count; i++)
    output[i] = input[i] * 3 + 1;
}

int main(void) { return 0; }
