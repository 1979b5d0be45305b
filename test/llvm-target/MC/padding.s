# RUN: q7-as %s -o %t.o
# RUN: q7-objdump -d --no-show-raw-insn %t.o | FileCheck %s
# RUN: q7-as -mno-flix %s -o %t.o
# RUN: q7-objdump -d %t.o | FileCheck %s --check-prefix=PLAIN --implicit-check-not="{"
# PLAIN: 20: {{.*}} addi a3

# .align counts bytes. Where control arrives, it pads with as few nops as will do.
        addi a2, a2, 1
        .align 32
        addi a3, a3, 1
# CHECK:       3: { nop; nop; nop; nop }
# CHECK-NEXT: 13: { nop; nop }
# CHECK-NEXT: 1b: nop
# CHECK-NEXT: 1e: nop.n
# CHECK-NEXT: 20: addi a3

# There is no one-byte nop.
        .align 4
        j .
# CHECK-NEXT: 23: nop
# CHECK-NEXT: 26: nop.n
# CHECK-NEXT: 28: j

# After a jump, and after the end of a function, zeros will do.
        .align 4
.Lnext: isync
.Lend:  .size function, .Lend - .Lnext
        .align 4
function:
        isync
# CHECK-NEXT: ...
# CHECK-NEXT: 2c: isync
# CHECK-NEXT: ...
# CHECK:      30: isync
