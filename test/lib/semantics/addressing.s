# Each load and store does the same in every addressing mode as with an offset, which the tests in
# intrinsics/ check against C. The compiler picks modes as it likes, so this is in assembly.
# RUN: q7-as "%s" -o "%t.o" && q7-ld "%t.o" -o "%t" && %sim "%t"

        # Points a6 into a row that holds v1, with both kinds of data register set apart from it.
        .macro  prepare offset
        ivp_sv2nx8_i v1, a10, 0
        ivp_movvv v0, v2
        ivp_eq2nx8 vb0, v2, v3
        ivp_lalign_i u0, a10, 64
        addi    a6, a10, \offset
        .endm

        # Folds the row and the data registers into one vector.
        .macro  outcome into
        ivp_lv2nx8_i \into, a10, 0
        ivp_add2nx8 \into, \into, v0
        ivp_add2nx8t \into, \into, v2, vb0
        ivp_salign_i u0, a10, 128
        ivp_lv2nx8_i v6, a10, 128
        ivp_sub2nx8 \into, \into, v6
        .endm

        .macro  expect offset
        outcome v5
        ivp_neq2nx8 vb2, v4, v5
        ivp_rorb2n vb2, vb2
        ivp_movab1 a8, vb2
        addi    a6, a6, -(\offset)
        sub     a6, a6, a10
        or      a8, a8, a6
        beqz    a8, 1f
        ill
1:
        .endm

        .macro  by_immediate name, size, data, mask:vararg
        prepare -\size
        \name\()_i \data, a6, \size \mask
        outcome v4
        prepare 0
        \name\()_ip \data, a6, \size \mask
        expect  \size
        .endm

        .macro  all_modes name, size, mask:vararg
        by_immediate \name, \size, v0, \mask
        movi    a7, -\size
        prepare \size
        \name\()_x v0, a6, a7 \mask
        expect  \size
        prepare 0
        \name\()_xp v0, a6, a7 \mask
        expect  -\size
        .endm

        .macro  vectors shape, size
        all_modes ivp_lv\shape, \size
        all_modes ivp_sv\shape, \size
        all_modes ivp_sv\shape\()t, \size, , vb1
        .endm

        .macro  elements shape, size
        all_modes ivp_ls\shape, \size
        all_modes ivp_ss\shape, \size
        .endm

        .globl  _start
_start:
        movi    a2, 2
        wsr.cpenable a2
        const16 a10, rows@h
        const16 a10, rows@l
        ivp_seq2nx8 v3
        ivp_rotri2nx8 v1, v3, 3
        ivp_not2nx8 v1, v1
        ivp_rotri2nx8 v2, v3, 2
        ivp_lt2nx8 vb1, v2, v3

        vectors 2nx8, 64
        .irp    shape, nx8s, nx8u, n_2x16s, n_2x16u
        vectors \shape, 32
        .endr

        elements 2nx8, 1
        elements nx8s, 1
        elements nx16, 2
        elements n_2x16s, 2
        elements n_2x32, 4
        elements n_4x64, 8
        elements n_8x128, 16
        elements n_16x256, 32

        all_modes ivp_lsr2nx8, 1
        all_modes ivp_lsrnx16, 2
        all_modes ivp_lsrn_2x32, 4
        all_modes ivp_lsrn_4x64, 8

        .irp    way, l, s
        by_immediate ivp_\way\()b2n, 8, vb0
        by_immediate ivp_\way\()bn, 4, vb0
        by_immediate ivp_\way\()bn_2, 2, vb0
        by_immediate ivp_\way\()align, 64, u0
        .endr

        movi    a2, 1
        movi    a3, 0
        simcall 0

        .data
        .balign 64
rows:   .fill   192, 1, 0x5a
