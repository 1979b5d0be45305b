# Every operation of a bundle reads the values from before the bundle.
# RUN: %assemble %s && %link
# RUN: %sim %t
# RUN: env Q7_SIM_X86_LEVEL=3 %sim %t
# RUN: env Q7_SIM_X86_LEVEL=1 %sim %t
        .include "check.s"

# A reader on either side of the writer.
        movi    a2, 1
        { addi a2, a2, 10; addi a3, a2, 100 }
        expect  a3, 101
        { addi a3, a2, 100; addi a2, a2, 10 }
        expect  a3, 111
        expect  a2, 21

# Cycles: of two, of four, and of two pairs.
        { mov.a a2, a3; mov.a a3, a2 }
        expect  a2, 111
        expect  a3, 21
        movi    a4, 4
        movi    a5, 5
        { mov.a a2, a3; mov.a a3, a4; mov.a a4, a5; mov.a a5, a2 }
        expect  a2, 21
        expect  a3, 4
        expect  a4, 5
        expect  a5, 111
        { add a2, a2, a3; sub a3, a2, a3; mov.a a4, a5; mov.a a5, a4 }
        expect  a2, 25
        expect  a3, 17
        expect  a4, 111
        expect  a5, 5

# The vendor's idiom: const16 also reads what it writes.
        movi    a6, 7
        { const16 a6, 9; sub.a a4, a6, a5 }
        expect  a4, 2
        expect  a6, 0x70009

# A load beside a use of its target, and beside a store to the same bytes.
        la      a7, buffer
        movi    a2, 33
        s32i    a2, a7, 0
        { l32i a3, a7, 0; addi a4, a3, 1 }
        expect  a4, 18
        { s32i a4, a7, 0; l32i a4, a7, 0 }
        expect  a4, 33
        l32i    a4, a7, 0
        expect  a4, 18

# Hidden state.
        ssai    1
        { ssai 4; srl a3, a2 }
        expect  a3, 16
        { ssr a3; srl a3, a2 }
        expect  a3, 2
        rsr.sar a3
        expect  a3, 16

# A branch tests the old value, and its neighbors run whichever way it goes.
        movi    a2, 0
        { beqz.w15 a2, 1f; movi a2, 5 }
        break   0, 0
1:      expect  a2, 5
        { bnei.w15 a2, 5, 2f; movi a2, 6 }
        j       3f
2:      break   0, 0
3:      expect  a2, 6
        movi    a3, 0
        { loop.w15 a2, 4f; movi a2, 100 }
        addi    a3, a3, 1
4:      expect  a3, 6

# Vectors.
        splat   v0, 1000
        splat   v1, 1
        { ivp_addn_2x32 v0, v0, v1; ivp_subn_2x32 v1, v0, v1 }
        expect_lane v0, 1001
        expect_lane v1, 999

# An accumulator that feeds a pack, whose result feeds the multiply.
        splat   v2, 3
        ivp_mulnx16 wv0, v2, v2
        { ivp_packlnx48 v2, wv0; ivp_mulnx16 wv0, v2, v1 }
        expect_lane v2, 9
        ivp_packlnx48 v2, wv0
        expect_lane v2, 2997

# A store and a load of the same row, and a pointer that steps beside its reader.
        ivp_sv2nx8_i v0, a7, 0
        { ivp_sv2nx8_i v1, a7, 0; ivp_lv2nx8_ip v1, a7, 64; mov.a a2, a7 }
        expect_lane v1, 1001
        sub     a3, a7, a2
        expect  a3, 64
        l32i    a3, a2, 0
        expect  a3, 999
        finish

        .bss
        .p2align 6
buffer: .space  128
