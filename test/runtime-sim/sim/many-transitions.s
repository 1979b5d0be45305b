# Every pattern of 18 overlaps, which is more than the simulator remembers at once.
# REQUIRES: long
# RUN: %assemble %s && %link
# RUN: %sim --stats=- %t | FileCheck %s

# Half of 18 * 2^18 loads hit the store before them, and wait 6 cycles.
# CHECK: "memory": 14155776
        .include "check.s"

        la      a7, buffer
        li      a2, 1 << 18
1:
        .irp    bit, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
        extui   a3, a2, \bit, 1
        slli    a3, a3, 6
        add     a3, a3, a7
        ivp_sv2nx8_i v0, a3, 0
        l32i    a4, a7, 0
        .endr
        addi    a2, a2, -1
        bnez    a2, 1b
        finish

        .bss
        .p2align 6
buffer: .space  128
