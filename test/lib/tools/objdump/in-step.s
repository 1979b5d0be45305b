# The listing stays in step across data, padding and bytes that are no instruction.
# RUN: q7-as %s -o %t.o && q7-ld %t.o -o %t
# RUN: q7-objdump -d %t.o | FileCheck %s
# RUN: q7-objdump -d %t | FileCheck %s

# CHECK:      <_start>:
# CHECK-NEXT: j 0x{{.*}} <_start+0x9>
# CHECK-NEXT: 0f .byte 0x0f
# CHECK-NEXT: 0e 00 00 00 .word 0x0000000e
# CHECK-NEXT: 0f .byte 0x0f
# CHECK-NEXT: 00 20 00 isync
# CHECK-NEXT: 00 00 00 ill
# CHECK-NEXT: 0d f0 ret.n
# CHECK-NEXT: ...
# CHECK-NEXT: 00 20 00 isync
# CHECK:      <next>:
# CHECK-NEXT: entry a1, 32

.globl _start
_start: j .Lover
        .byte 15
        .word 14
        .byte 15
.Lover: isync
        ill
        ret.n
        .align 8
        isync
.section .text.next, "ax"
        .align 16
next:   entry a1, 32

# RUN: q7-objdump --disassemble=next %t | FileCheck %s --check-prefix=ONE --implicit-check-not=isync
# RUN: q7-objdump -d --start-address=0x100020 %t | FileCheck %s --check-prefix=ONE --implicit-check-not=isync
# ONE: entry a1, 32
