# Zero-overhead loops.
# RUN: %assemble %s && %link
# RUN: %sim %t
        .include "check.s"

        movi    a3, 0
        movi    a2, 0
        loopnez a2, 1f
        break   0, 0
1:      movi    a2, -1
        loopgtz a2, 1f
        break   0, 0
1:      movi    a2, 1000
        loopgtz a2, 1f
        addi    a3, a3, 2
1:      expect  a3, 2000

# A count of 0 means 2^32.
        movi    a2, 0
        loop    a2, 1f
        rsr.lcount a3
        j       1f
        nop
1:      expect  a3, 0xffffffff

# A branch to the end leaves the loop; one that is not taken there goes round.
        movi    a2, 10
        movi    a3, 0
        loop    a2, 1f
        addi    a3, a3, 1
        beqi    a3, 4, 1f
1:      expect  a3, 4
        rsr.lcount a3
        expect  a3, 6

# The body runs as plain code first, and only later becomes a loop.
        movi    a3, 0
        movi    a4, 0
        j       2f
1:      loop    a2, 3f
2:      addi    a3, a3, 1
3:      addi    a4, a4, 1
        beqi    a4, 1, 1b
        expect  a3, 11

# The loop registers can be written directly.
        movi    a3, 0
        la      a4, .Lbegin
        wsr.lbeg a4
        la      a4, .Lend
        wsr.lend a4
        wsr.lcount a2
        isync
.Lbegin:
        addi    a3, a3, 1
.Lend:  expect  a3, 11
        finish
