// Invalid IR from the front end is an error, and leaves no output file.
// RUN: rm -f %t
// RUN: not q7-clang -O2 -c %s -o %t 2>&1 | FileCheck %s
// RUN: not q7-clang -O0 -S -emit-llvm %s -o %t 2>&1 | FileCheck %s
// RUN: not q7-clang --host -c %s -o %t 2>&1 | FileCheck %s
// RUN: not test -e %t

// CHECK: error: {{.*}}invalid-ir.c: the front end produced invalid LLVM IR for function 'count_bits'
float mistyped_intrinsic(int) __asm__("llvm.ctpop.i32");
float count_bits(int word) { return mistyped_intrinsic(word); }
