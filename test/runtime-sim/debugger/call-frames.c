// GDB's own DWARF unwinder follows the call frame information through every kind of frame, and
// finds the callers' variables. The simulator's unwinder is disabled.
// RUN: %clang -O0 -g %s -o %t && %gdb GDB %t | FileCheck %s
// RUN: %clang -O2 -g %s -o %t && %gdb GDB %t | FileCheck %s
// RUN: llvm-dwarfdump --verify %t | grep "No errors"

// The assembly has no .cfi directive, and gives the same information.
// RUN: %clang -O2 -g -S %s -o %t.s && not grep '\.cfi' %t.s
// RUN: %clang %t.s -o %t && %gdb GDB %t | FileCheck %s

// RUN: %clang -O2 -funwind-tables -c %s -o %t.o
// RUN: llvm-dwarfdump --debug-frame %t.o | FileCheck %s --check-prefix=TABLE
// TABLE: Return address column: 16
// TABLE: CFA=SP: A0=same, SP=CFA, {{.*}} reg16=A8
// TABLE: CFA=SP+32: A0=[DW_OP_breg1 SP-32], SP=CFA, {{.*}} A7=[DW_OP_breg1 SP-4], {{.*}} reg16=A0
// RUN: %clang -O2 -c %s -o %t.o && llvm-readelf -S %t.o | not grep _frame
#define FUNCTION __attribute__((noinline)) int

volatile int source = 3;
void *volatile escaped;

FUNCTION spill_windows(void) {
  __asm__ volatile("spillw" ::: "memory");
  return source;
}

// Seven live values put one in a0.
FUNCTION use_return_register(int depth) {
  int a = source, b = source, c = source, d = source, e = source, f = source, g = source;
  int result = depth ? use_return_register(depth - 1) : spill_windows();
  source = a, source = b, source = c, source = d, source = e, source = f, source = g;
  return result;
}

FUNCTION realign_stack(int key) {
  char buffer[64] __attribute__((aligned(256)));
  escaped = buffer;
  return use_return_register(8) + key;
}

FUNCTION use_frame_pointer(int key) {
  escaped = __builtin_alloca(key);
  return realign_stack(33) + key;
}

FUNCTION use_large_frame(int key) {
  char buffer[100000];
  escaped = buffer;
  return use_frame_pointer(222) + key;
}

int main(void) { return use_large_frame(1111) != 1369; }

// GDB: break call-frames.c:24
// GDB: run
// GDB: disable unwinder
// GDB: maintenance flush register-cache
// GDB: backtrace
// CHECK: 1 unwinder disabled
// CHECK: #0 {{.*}}spill_windows (
// CHECK-COUNT-9: in use_return_register (
// CHECK-NEXT: in realign_stack (key={{(key@entry=)?}}33)
// CHECK-NEXT: in use_frame_pointer (key={{(key@entry=)?}}222)
// CHECK-NEXT: in use_large_frame (key={{(key@entry=)?}}1111)
// CHECK-NEXT: #13 {{.*}} in main (
