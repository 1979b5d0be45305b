# RUN: q7-as %s -o %t.o --defsym given=7
# RUN: q7-objdump -dr --no-show-raw-insn %t.o | FileCheck %s

# One line or several, any order, any case, nops left out.
        {
          IVP_ADDNX16 V3, V1, V2   // a comment
          ivp_mulnx16 wv0, v1, v2  # another
        }
        { ivp_mulnx16 wv0,v1,v2 ; ivp_addnx16 v3,v1,v2 ; } ; nop.n
        ivp_addnx16 v3, v1, v2
        { f6; ivp_addnx16 v3, v1, v2 }
        { add.n a2, a3, a4; mov.n a5, a6 }
        { add a2, a3, a4 }
# CHECK:       0: { nop; nop; ivp_mulnx16 wv0, v1, v2; ivp_addnx16 v3, v1, v2 }
# CHECK-NEXT: 10: { nop; nop; ivp_mulnx16 wv0, v1, v2; ivp_addnx16 v3, v1, v2 }
# CHECK-NEXT: 20: nop.n
# CHECK-NEXT: 22: { nop; nop; nop; ivp_addnx16 v3, v1, v2 }
# CHECK-NEXT: 2a: { nop; nop; nop; ivp_addnx16 v3, v1, v2 }
# CHECK-NEXT: 3a: { add a2, a3, a4; or a5, a6, a6 }
# CHECK-NEXT: 42: add a2, a3, a4

# Macros, also inside a bundle, and expressions, also of what comes later.
.macro step pointer, by=4
        addi \pointer, \pointer, \by
.endm
        { step a2
          step sp, (given << 1) + 2
        }
1:      extui a2, a3, shift, 2f - 1b
2:      addi a2, a2, 0xffffffff
        bnez a2, 1b
.set shift, 5
.rept shift - 3
        memw
.endr
# CHECK-NEXT: { addi a2, a2, 4; addi a1, a1, 16 }
# CHECK-NEXT: [[#%x,LOOP:]]: extui a2, a3, 5, 3
# CHECK-NEXT: addi a2, a2, -1
# CHECK-NEXT: bnez a2, 0x[[#LOOP]]
# CHECK-COUNT-2: memw

# What GNU as takes for another instruction.
        mov a2, a3
        bbsi.l a2, 3, 1b
        rsr a2, SAR
        wsr a2, 224
        rur a2, 231
        srli a2, a3, 20
        slli a2, a3, 0
        movi a2, 0x12345678
        simcall
# CHECK-NEXT: or a2, a3, a3
# CHECK-NEXT: bbsi a2, 3,
# CHECK-NEXT: rsr.sar a2
# CHECK-NEXT: wsr.cpenable a2
# CHECK-NEXT: rur.threadptr a2
# CHECK-NEXT: extui a2, a3, 20, 12
# CHECK-NEXT: or a2, a3, a3
# CHECK-NEXT: const16 a2, 0x1234
# CHECK-NEXT: const16 a2, 0x5678
# CHECK-NEXT: simcall 0

# Addresses, of symbols that may be named like registers.
        { addi a3, a3, 1; const16 a2, v1 + 8@h }
        { const16 a4, only_here@l; nop }
        const16 a2, (v1 + 8)@l
        const16 a2, 0x12345678@h
        movi a2, table
        call8 b0
        j.l table, a9
        .literal .Lpool, 0xcafe, table
        l32r a2, .Lpool + 4
# CHECK-NEXT: { const16 a2, v1+0x8@h; addi a3, a3, 1 }
# CHECK-NEXT:   R_XTENSA_SLOT0_ALT v1+0x8
# CHECK-NEXT: { const16 a4, only_here@l; nop }
# CHECK-NEXT:   R_XTENSA_SLOT0_OP only_here
# CHECK-NEXT: const16 a2, v1+0x8@l
# CHECK-NEXT:   R_XTENSA_SLOT0_OP v1+0x8
# CHECK-NEXT: const16 a2, 0x1234
# CHECK-NEXT: const16 a2, table@h
# CHECK:      const16 a2, table@l
# CHECK:      call8 b0
# CHECK:      const16 a9, table@h
# CHECK:      const16 a9, table@l
# CHECK:      jx a9
# CHECK-NEXT: l32r a2, .literal+0x4
# CHECK:      section .literal:
# CHECK-NEXT: .word 0x0000cafe
# CHECK-NEXT: .word 0x00000000
# CHECK-NEXT:   R_XTENSA_32 table
