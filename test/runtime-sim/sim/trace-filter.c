// --trace-function, --trace-from and --trace-to select lines of the whole trace.
// RUN: %clang -O2 %s -o %t && %sim --trace=%t.all %t
// RUN: %sim --trace-function=triple %t 2>&1 | FileCheck %s --implicit-check-not=main:
// CHECK: triple:
// CHECK-NEXT: entry
// CHECK: retw
// CHECK: triple:
// RUN: %sim --trace=- --trace-from=40 --trace-to=90 %t | awk '$1 ~ /^[0-9]+$/' > %t.range
// RUN: test -s %t.range && awk '$1 ~ /^[0-9]+$/ && $1 >= 40 && $1 <= 90' %t.all | cmp - %t.range
// RUN: not %sim --trace-function=absent %t 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: has no function 'absent'
// RUN: not %sim --trace-from=9 --trace-to=8 %t 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: --trace-from=9 is greater than --trace-to=8
volatile int source;
__attribute__((noinline)) int triple(int value) { return 3 * value; }
int main(void) { return triple(source) + triple(source); }
