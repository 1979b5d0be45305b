# The vendor's --summary and --turbo.
# RUN: q7-as %s -o %t.o && q7-ld %t.o -o %t
# RUN: %sim --turbo --summary %t 2>&1 | FileCheck %s
# CHECK: {{[0-9]+}} cycles of the timing model, 2 bundles, 3 operations
# CHECK-NOT: {{.}}
        .globl  _start
_start: { movi a2, 1; movi a3, 0 }
        simcall 0
