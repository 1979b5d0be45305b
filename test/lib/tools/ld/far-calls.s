# Calls between and within sections of a megabyte each.
# RUN: q7-as %s -o %t.o && q7-ld %t.o -o %t && %sim %t

.macro adder name, next
        .space 1 << 20
        .align 4
\name:  entry a1, 32
        addi a10, a2, 1
        call8 \next
        mov a2, a10
        retw
.endm

.globl _start
_start: movi a1, 0x10000000
        movi a10, -3
        call8 one
        mov a3, a10
        movi a2, 1
        simcall 0
        .align 4
last:   entry a1, 32
        retw

.section .text.a, "ax"
        adder one, two
        adder two, three
.section .text.b, "ax"
        adder three, last
