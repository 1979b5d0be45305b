// Breakpoints, stepping, backtraces, watchpoints, writes, disassembly and faults.
// RUN: %clang -O0 -g %s -o %t && %gdb GDB %t | FileCheck %s
// RUN: %clang -O2 -g %s -o %t && %gdb GDB %t | FileCheck %s
// RUN: %gdb FAULT %t | FileCheck %s --check-prefix=CHECK-SEGV
#include <stdio.h>

volatile int total, source = 3;
int *volatile null_pointer;

__attribute__((noinline)) int scale(int value) {
  total = value;
  return value * source;
}

__attribute__((always_inline)) static inline int add_scaled(int value) {
  return scale(value) + source;
}

// Seven live values put one in a0.
__attribute__((noinline)) int descend(int depth) {
  int a = source, b = source, c = source, d = source, e = source, f = source, g = source;
  int result = depth ? descend(depth - 1) : add_scaled(7);
  source = a, source = b, source = c, source = d, source = e, source = f, source = g;
  return result;
}

__attribute__((noinline)) float halve(int value) { return value * 0.5f; }

int main(int argc, char **argv) {
  int result = descend(12);
  total = 100;
  total = scale(result);
  printf("total %d, half %g\n", total, halve(total));
  return argc > 1 ? *null_pointer : 5;
}

// GDB: break scale
// GDB: run
// CHECK: Breakpoint 1, scale (value={{(value@entry=)?}}7)
// GDB: backtrace
// CHECK: #1 {{.*}} add_scaled (
// CHECK: #2 {{.*}}descend (
// CHECK: #14 {{.*}} descend (
// CHECK-NEXT: #15 {{.*}} main (
// GDB: info registers a2
// CHECK: A2 0x7 7
// GDB: set $A2 += 100
// GDB: printf "written %d %d\n", $A2, $x2
// CHECK: written 107 107
// GDB: set $A2 -= 100
// GDB: set $callee_stack = $A1
// GDB: up
// GDB: printf "caller %d %d\n", $A1 > $callee_stack, $A1 == $x1
// CHECK: caller 1 1
// GDB: down
// GDB: finish
// CHECK: Value returned is $1 = 21
// GDB: delete
// GDB: finish
// CHECK: #0 {{.*}}descend (
// GDB: finish
// CHECK: Value returned is $2 = 24
// GDB: watch total
// GDB: continue
// CHECK: Old value = 7
// CHECK-NEXT: New value = 100
// CHECK: total = scale(result);
// GDB: delete
// GDB: set var source = 2
// GDB: step
// CHECK: scale (value={{(value@entry=)?}}24)
// GDB: next
// CHECK: return value * source;
// GDB: set $before = $cycles
// GDB: stepi
// GDB: print $cycles > $before
// CHECK: $3 = 1
// GDB: disassemble scale
// CHECK: <+0>: entry a1,
// CHECK: mull
// GDB: tbreak halve
// GDB: continue
// GDB: finish
// CHECK: Value returned is $4 = 24
// GDB: continue
// CHECK: total 48, half 24
// CHECK: exited with code 05

// RUN: timeout 120 q7-gdb -nx -batch -ex start -ex 'print argv[1]' --args %t 'two words' | FileCheck %s --check-prefix=ARGUMENTS
// ARGUMENTS: "two words"

// FAULT: run fault
// FAULT: backtrace
// FAULT: continue
// CHECK-SEGV: Program received signal SIGSEGV
// CHECK-SEGV: #0 {{.*}}main ({{.*}}control.c:34
// CHECK-SEGV: Program terminated with signal SIGSEGV
