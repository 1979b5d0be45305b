# Each figure is from the tables in docs/timing.md. The program reads CCOUNT with no flag given.
# RUN: %assemble %s && %link
# RUN: %sim %t
# RUN: %sim --stats=/dev/null --trace=/dev/null --profile %t
        .include "check.s"

.macro  start
        .p2align 5
        memw
        rsr.ccount a12
.endm
.macro  took cycles
        rsr.ccount a13
        sub     a13, a13, a12
        expect  a13, \cycles + 1
.endm
.macro  latency cycles, producer, consumer
        start
        \producer
        \consumer
        took    \cycles + 1
.endm

        la      a7, buffer
        s32i    a7, a7, 0
        movi    a6, 1

        latency 1, "movi a2, 0", "ivp_lv2nx8_x v0, a7, a2"
        latency 1, "addi.a a2, a7, 0", "l32i a3, a2, 0"
        latency 4, "addi a2, a7, 0", "l32i a3, a2, 0"
        latency 2, "addi a2, a7, 0", "const16 a2, 0"
        latency 1, "addi a2, a7, 0", "add a3, a2, a2"
        latency 5, "l32i a2, a7, 0", "l32i a3, a2, 0"
        latency 2, "l32i a2, a7, 0", "add a3, a2, a2"
        latency 1, "l32i a2, a7, 0", "s32i a2, a7, 4"
        latency 2, "min a2, a7, a7", "add a3, a2, a2"
        latency 3, "mull a2, a7, a7", "add a3, a2, a2"
        latency 2, "mull a2, a7, a7", "s32i a2, a7, 4"
        latency 9, "ivp_movav32 a2, v0", "add a3, a2, a2"
        latency 1, "ivp_lv2nx8_i v0, a7, 0", "ivp_addnx16 v1, v0, v0"
        latency 2, "ivp_addnx16 v1, v0, v0", "ivp_sv2nx8_i v1, a7, 64"
        latency 1, "ivp_mulnx16 wv0, v0, v0", "ivp_mulanx16 wv0, v0, v0"
        latency 3, "ivp_mulnx16 wv0, v0, v0", "ivp_packlnx48 v1, wv0"
        latency 4, "madd.s v1, v2, v2", "madd.s v1, v2, v2"
        latency 1, "mull a2, a7, a7", "movi a2, 0"

# A load waits only for a vector store to its own bytes.
        latency 3, "ivp_sv2nx8_i v0, a7, 64", "ivp_lv2nx8_i v1, a7, 64"
        latency 1, "ivp_sv2nx8_i v0, a7, 64", "ivp_lv2nx8_i v1, a7, 128"
        latency 7, "ivp_sv2nx8_i v0, a7, 64", "l32i a2, a7, 124"
        latency 1, "ivp_sv2nx8_i v0, a7, 64", "l32i a2, a7, 128"
        latency 1, "s32i a7, a7, 64", "l32i a2, a7, 64"
        start
        ivp_sv2nx8_i v0, a7, 64
        j       1f
1:      l8ui    a2, a7, 64
        took    8

# The same code, with and without an overlap from one trip to the next.
.macro  reload step, cycles
        mov     a2, a7
        movi    a3, 4
        start
        loop    a3, 1f
        ivp_lv2nx8_i v1, a2, 0
        ivp_sv2nx8_ip v0, a2, \step
1:      took    \cycles
.endm
        reload  64, 1 + 2 + 4 * 2
        reload  0, 1 + 2 + 4 * 2 + 3 * 2

        latency 35, "quou a2, a7, a6", "add a3, a2, a2"
        latency 7, "mull a2, a7, a7", "memw"

# Loops: entry 2, back edge 0, skipped 7.
        movi    a2, 100
        start
        loop    a2, 1f
        nop
1:      took    1 + 2 + 100
        movi    a2, 0
        start
        loopnez a2, 1f
        nop
1:      took    1 + 7

# A branch is mispredicted on its first visit and when it at last falls through.
        movi    a2, 10
        start
1:      addi.a  a2, a2, -1
        bnez    a2, 1b
        took    10 * 2 + 7 + 8 * 2 + 7

# A target that straddles a fetch line.
        start
        j       1f
        .p2align 5
        .space  30
1:      addi    a2, a2, 100
        took    1 + 2 + 1 + 1

# A return is predicted; an indirect call only once it repeats.
        la      a4, leaf
        movi    a2, 2
        start
1:      callx0  a4
        addi.a  a2, a2, -1
        bnez    a2, 1b
        took    2 * 4 + (7 + 2) + 2 * 2 + 2 * 7

# All 32 lanes of a gather in one sub-bank, then 16 in two each of eight.
        splat   v0, 0
        latency 31 + 5, "ivp_gatheranx16 gr0, a7, v0", "ivp_gatherdnx16 v1, gr0"
        la      a2, offsets
        ivp_lv2nx8_i v0, a2, 0
        latency 1 + 5, "ivp_gatheran_2x32 gr0, a7, v0", "ivp_gatherdnx16 v1, gr0"
        finish

        .p2align 5
leaf:   ret

        .data
        .p2align 6
offsets:
        .word   0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60
buffer: .space  512
