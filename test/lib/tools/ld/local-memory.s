# Code and data in the local RAMs, which calls reach through veneers.
# RUN: q7-as %s --defsym filler=16 -o %t.o && q7-ld %t.o -o %t
# RUN: %sim %t
# RUN: llvm-nm -n %t | FileCheck %s
# CHECK: 000000{{..}} {{.}} fast
# CHECK: 00080000 {{.}} first
# CHECK: 00080040 {{.}} second
# CHECK: 00100000 {{.}} fast.veneer

# RUN: q7-as %s --defsym filler=65533 -o %t.o && not q7-ld %t.o -o %t 2>&1 | FileCheck %s --check-prefix=FULL
# FULL: section .dram1.data overflows data RAM (64 KiB) by 4 bytes

.globl _start, fast
_start: movi a1, 0x200000
        call8 fast
        addi a3, a10, -42
        movi a2, 1
        simcall 0

.align 4
slow:   entry a1, 32
        movi a3, second
        l32i a3, a3, 0
        add a2, a2, a3
        retw

.section .iram0.text, "ax"
.literal .Lfirst, first
fast:   entry a1, 32
        l32r a10, .Lfirst
        l32i a10, a10, 0
        call8 slow
        mov a2, a10
        retw

.section .dram1.data, "aw"
.align 64
second: .word 2
.section .dram0.data, "aw"
first:  .word 40
        .space filler - 4
