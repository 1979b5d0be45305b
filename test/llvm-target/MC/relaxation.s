# RUN: q7-as %s -o %t.o
# RUN: q7-objdump -d --no-show-raw-insn %t.o | FileCheck %s --check-prefixes=CHECK,WIDE
# RUN: q7-as -mno-flix %s -o %t.o
# RUN: q7-objdump -d --no-show-raw-insn %t.o | FileCheck %s --check-prefixes=CHECK,PLAIN

# The last distance that each form reaches, and the first that it does not.
        .globl back
back:   beqz.n a2, . + 67
        beqz.n a2, . + 68
        bne a2, a3, . + 131
        bne a2, a3, . + 132
        bne a2, a3, back
# CHECK:      beqz.n a2,
# CHECK-NEXT: beqz a2,
# CHECK-NEXT: bne a2, a3,
# WIDE-NEXT:  { bne.w15 a2, a3,
# PLAIN-NEXT: beq a2, a3,
# PLAIN-NEXT: j
# CHECK-NEXT: bne a2, a3, 0x0 <back>

        blti a2, 4, . + 16388
        bt b1, . + 132
        bnez a2, elsewhere
# CHECK-NEXT: bgei a2, 4, 0x[[#%x,AFTER:]]
# CHECK-NEXT: j 0x[[#AFTER - 6 + 16388]]
# CHECK-NEXT: [[#AFTER]]: bf b1,
# CHECK-NEXT: j
# CHECK-NEXT: beqz a2,
# CHECK-NEXT: j elsewhere

# The other operations of a bundle run whichever way the branch goes.
        { beqz a2, . + 20000; addi a3, a3, 1 }
# CHECK-NEXT: { bnez.w15 a2, 0x[[#%x,AFTER:]] {{.*}}; addi a3, a3, 1 }
# CHECK-NEXT: j 0x[[#AFTER - 11 + 20000]]

        loop a2, . + 259
        loop a2, . + 260
# CHECK-NEXT: [[#AFTER]]: loop a2,
# WIDE-NEXT:  { loop.w15 a2,
# PLAIN-NEXT: loop a2,
# PLAIN:      wsr.lend a2

        .align 4
        call8 back + 600000
# CHECK:      const16 a8, back+0x927c0@h
# CHECK-NEXT: const16 a8, back+0x927c0@l
# CHECK-NEXT: callx8 a8
