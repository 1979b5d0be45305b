// A loopback port, Ctrl-C, malformed packets, and cycles that do not depend on the debugger.
// RUN: %clang -O2 -g %s -o %t
// RUN: timeout 120 python3 %S/Inputs/interrupt.py %t | FileCheck %s
// CHECK: Program received signal SIGINT
// CHECK: #0 {{.*}}main ()
// CHECK: exited with code 03

// RUN: printf '$m0,4#fd$p999#1b$?#00$M100000,2:zz#fa' | not %sim --gdb %t > %t.out
// RUN: FileCheck %s --check-prefix=MALFORMED < %t.out
// MALFORMED: +$E01#a6+$E01#a6-+$E01#a6
// RUN: not %sim --gdb=65536 %t 2>&1 | FileCheck %s --check-prefix=PORT
// PORT: --gdb: port 65536 is greater than 65535

// RUN: %clang -O2 -g -DITERATIONS=50 %s -o %t && not %sim --stats=%t.plain %t
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir && %gdb STEP %t && cmp %t.plain stepped.json
// STEP: set q7-sim-options --stats=stepped.json
// STEP: start
// STEP: stepi 30
// STEP: continue
#include <stdio.h>

#ifndef ITERATIONS
#define ITERATIONS -1ULL
#endif
volatile unsigned long long iteration_count = ITERATIONS;

int main(void) {
  fputs("running\n", stderr);
  for (unsigned long long i = 0; i < iteration_count; i++)
    __asm__ volatile("nop");
  return 3;
}
