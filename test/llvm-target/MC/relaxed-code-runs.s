# Relaxed branches and loops do what the short ones say, at each distance and in each style.
# DEFINE: %{run} = %s -o %t.o && q7-ld %t.o -o %t && %sim %t
# RUN: q7-as --defsym gap=0 %{run}
# RUN: q7-as --defsym gap=300 %{run}
# RUN: q7-as --defsym gap=300 -mno-flix %{run}
# RUN: q7-as --defsym gap=40000 %{run}

.macro filler
        j 9f
        .space gap
9:      nop
.endm

.macro expect register, value
        movi a15, \value
        bne \register, a15, fail
.endm

.macro counted kind, count, rounds
        movi a4, \count
        movi a5, 0
        \kind a4, 1f
        addi a5, a5, 1
        filler
1:      expect a5, \rounds
        expect a4, \count
.endm

        .globl _start
_start: movi a3, 0
        j begin
fail:   movi a3, 1
exit:   movi a2, 1
        simcall 0

        .section .text.checks, "ax"
begin:  counted loop, 3, 3
        counted loopnez, 0, 0
        counted loopnez, 2, 2
.if gap < 40000
        counted loopgtz, -1, 0
        counted loopgtz, 1, 1
.endif

# A far branch that ends a loop's body must still reach the back edge when it is not taken.
        movi a4, 3
        movi a5, 0
        loop a4, 1f
        addi a5, a5, 1
        beqi a5, 4, fail
1:      expect a5, 3

        movi a5, 0
        { bnez a5, fail; addi a5, a5, 1 }
        { bnez a5, 1f; addi a5, a5, 1 }
        j.l fail, a9
        .space gap / 2
1:      movi a15, 2
        sub a3, a5, a15
        j.l exit, a9
