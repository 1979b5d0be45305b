# RUN: q7-as %s -o %t.o && not q7-ld %t.o -o %t --defsym far=0x200000 --defsym odd=0x100101 2>&1 | FileCheck %s
# CHECK: .o: at .text+0x0: reference to 'far': j cannot reach its target
# CHECK: .o: at .text+0x3: reference to 'odd': call8 cannot reach its target: {{.*}} a multiple of 4

.globl _start
_start: j far
        call8 odd
