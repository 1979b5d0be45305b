// RUN: %clang -O1 -g -ffunction-sections -c %s -o %t.o && q7-ld %t.o -e second -o %t
// RUN: q7-objdump -Sl %t.o | FileCheck %s
// RUN: q7-objdump -Sl %t | FileCheck %s

// LLVM cannot apply Xtensa relocations, yet reads an object's DWARF right.
// RUN: %clang -O1 -g -c %s -o %t.o && llvm-dwarfdump --verify %t.o
// RUN: llvm-dwarfdump --name second %t.o | grep 'DW_AT_decl_line'

int first(int x) {
  return x << 3;
  // CHECK:      <first>:
  // CHECK:      source.c:[[@LINE-2]]
  // CHECK-NEXT: ; return x << 3;
  // CHECK-NEXT: slli
}

int second(int x, int y) {
  return x ^ y;
  // CHECK:      <second>:
  // CHECK:      source.c:[[@LINE-2]]
  // CHECK-NEXT: ; return x ^ y;
  // CHECK-NEXT: xor
}
