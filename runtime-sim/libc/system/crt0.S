// Where every program begins.

#include "runtime-sim/simcall.h"

        .weak   __local_stack_top       // q7-ld defines it if the stack is in data RAM
        .text
        .p2align 2
        .globl  _start
        .type   _start, @function
_start:
        movi    a0, 0                   // ends a backtrace
        const16 a2, Q7_STACK_TOP >> 16
        const16 a2, Q7_STACK_TOP & 0xffff
        const16 a3, __local_stack_top@h
        const16 a3, __local_stack_top@l
        addi    a4, a3, -64
        movnez  a2, a4, a3
        movsp   a1, a2
        movi    a2, 2                   // the Vision coprocessor
        wsr.cpenable a2
        rsync
        const16 a8, __q7_start@h
        const16 a8, __q7_start@l
        callx8  a8
        .size   _start, . - _start
