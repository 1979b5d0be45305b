# Register windows: rotation, spills from the eighth live frame on, and the spill area.
# RUN: %assemble %s && %link
# RUN: %sim --stats=- %t | FileCheck %s
        .include "check.s"

        movi    a7, 77
        movi    a10, 5
        call8   sum
        expect  a10, 15

# With _start that is 7 frames, which fit; 1,002 frames spill and reload 995.
        movi    a10, 1000
        call8   sum
        expect  a10, 500500
        expect  a7, 77

# Then one is spilled and reloaded on request, and one more reloaded: 1,993 moves of 20 cycles.
# CHECK: "window": 39860
        call8   rewrite
        expect  a7, 78
        call8   rewrite_discarded
        expect  a7, 78
        finish

        .p2align 2
sum:    entry   a1, 32
        beqz    a2, 1f
        addi    a10, a2, -1
        call8   sum
        add     a2, a2, a10
1:      retw

# Changes the caller's a7 in the spill area, which then moves with the stack pointer.
        .p2align 2
rewrite:
        entry   a1, 32
        spillw
        addi    a2, a1, -32
        l32i    a3, a2, 28
        addi    a3, a3, 1
        s32i    a3, a2, 28
        addmi   a2, a1, -256
        movsp   a1, a2
        addmi   a2, a2, 256
        movsp   a1, a2
        retw

# The same frame finds the registers that were spilled before.
        .p2align 2
rewrite_discarded:
        entry   a1, 32
        tossw
        retw
