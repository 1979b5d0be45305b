# Looking up whole blocks costs the same cycles as issuing one bundle at a time, as --trace does.
# Stores, loads and a branch go their ways at random.
# RUN: %assemble %s && %link
# RUN: %sim --stats=%t.blocks %t
# RUN: %sim --stats=%t.bundles --trace=/dev/null %t
# RUN: diff %t.blocks %t.bundles
# RUN: grep '"memory": [1-9]' %t.blocks
        .include "check.s"

        la      a7, buffer
        li      a2, 2000
        movi    a3, 1
        li      a4, 1664525
        movi    a5, 0xc0
1:      mull    a3, a3, a4
        addi    a3, a3, 111
        .irp    n, 8, 9, 10, 11, 12, 13
        srli    a\n, a3, 2 * \n - 11
        extui   a\n, a\n, 11, 2
        slli    a\n, a\n, 6
        add     a\n, a\n, a7
        .endr
        .irp    n, 8, 9, 10, 11, 12, 13
        { ivp_sv2nx8_i v0, a\n, 0; l32i a6, a8, 0 }
        .endr
        addi    a2, a2, -1
        bbci    a3, 31, 2f
        ivp_lv2nx8_i v1, a9, 0
2:      bnez    a2, 1b
        finish

        .bss
        .p2align 6
buffer: .space  512
