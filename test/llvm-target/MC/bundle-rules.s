# Each rule from both sides: a bundle that keeps it, then a similar one that breaks it.
# RUN: q7-as %s -o %t.o
# RUN: q7-objdump -d --show-formats --no-show-raw-insn %t.o | FileCheck %s
# RUN: sed 's/^#! //' %s > %t.s
# RUN: not q7-as %t.s -o %t.o 2>&1 | FileCheck %s --check-prefix=ERROR --implicit-check-not=error:

target:
# A pack by a vector of amounts needs slot 1 of F6, which is a mask operation's only slot there.
   { ivp_addnx16 v2, v3, v4; ivp_packvnx48 v0, wv0, v1 }
# CHECK: { F6; nop; ivp_packvnx48 v0, wv0, v1; nop; ivp_addnx16 v2, v3, v4 }
#! { ivp_andb vb0, vb1, vb2; ivp_packvnx48 v0, wv0, v1 }
# ERROR: :[[@LINE-1]]:27: error: ivp_packvnx48 fits only F6 slot 1, which ivp_andb also needs; move one of them to another bundle

# One format must take them all.
   { ivp_andb vb0, vb1, vb2; ivp_divnx16s_4step v3, v2, v1, 0 }
# CHECK-NEXT: { F2; nop; ivp_andb vb0, vb1, vb2; ivp_divnx16s_4step v3, v2, v1, 0; nop }
#! { ivp_packvnx48 v0, wv0, v1; ivp_divnx16s_4step v3, v2, v1, 0 }
# ERROR: :[[@LINE-1]]:30: error: ivp_divnx16s_4step fits only F2 slot 2, but ivp_packvnx48 fits only F6 slot 1

# Two memory operations, of which one may store.
   { ivp_lv2nx8_i v0, a2, 0; ivp_sv2nx8_i v2, a3, 0 }
# CHECK-NEXT: { N2; ivp_sv2nx8_i v2, a3, 0; ivp_lv2nx8_i v0, a2, 0 }
#! { ivp_lv2nx8_i v0, a2, 0; ivp_sv2nx8_i v2, a3, 0; l32i a4, a5, 0 }
# ERROR: :[[@LINE-1]]:51: error: too many memory operations: l32i needs more of the 2 load/store units than ivp_lv2nx8_i and ivp_sv2nx8_i left free
#! { s32i a2, a3, 0; s8i a4, a3, 4 }
# ERROR: :[[@LINE-1]]:19: error: s8i fits only {{.*}} slot 0, which s32i also needs

# An unaligned load takes both units.
   { ivp_l2u2nx8_xp v0, a2, a3; addi a4, a5, 0 }
# CHECK-NEXT: ivp_l2u2nx8_xp v0, a2, a3; addi a4, a5, 0
#! { ivp_l2u2nx8_xp v0, a2, a3; l32i a4, a5, 0 }
# ERROR: :[[@LINE-1]]:30: error: too many memory operations: l32i

# One multiply.
   { ivp_mulnx16 wv0, v0, v1; ivp_addnx16 v3, v1, v2 }
# CHECK-NEXT: { F0; nop; nop; ivp_mulnx16 wv0, v0, v1; ivp_addnx16 v3, v1, v2 }
#! { ivp_mulnx16 wv0, v0, v1; ivp_mulanx16 wv1, v2, v3 }
# ERROR: :[[@LINE-1]]:28: error: ivp_mulanx16 fits only {{.*}} slot 2, which ivp_mulnx16 also needs

# One branch, and no call.
   { addi a2, a2, 1; beqz a2, target }
# CHECK-NEXT: { N2; beqz.w15 a2, 0x0 <target>; addi a2, a2, 1 }
#! { beqz a2, target; j target }
# ERROR: :[[@LINE-1]]:20: error: j fits only {{.*}} slot 0, which beqz.w15 also needs
#! { addi a2, a2, 1; call8 target }
# ERROR: :[[@LINE-1]]:19: error: call8 fits only outside a bundle; put it on a line of its own

# One write to each register, a stepped pointer included. Reads are free.
   { addi a2, a3, 1; addi a3, a2, 1 }
# CHECK-NEXT: { N2; addi a2, a3, 1; addi a3, a2, 1 }
#! { addi a2, a2, 1; movi a2, 0 }
# ERROR: :[[@LINE-1]]:19: error: movi writes a2, which addi also writes; change the register
   { ivp_lv2nx8_ip v2, a2, 64; addi a3, a2, 1 }
# CHECK-NEXT: { N2; ivp_lv2nx8_ip v2, a2, 64; addi a3, a2, 1 }
#! { ivp_lv2nx8_ip v0, a2, 64; addi a2, a2, 1 }
# ERROR: :[[@LINE-1]]:29: error: addi writes a2, which ivp_lv2nx8_ip also writes
   ivp_dselnx16 v6, v7, v6, v7, v4
# CHECK-NEXT: { N0; nop; nop; nop; ivp_dselnx16 v6, v7, v6, v7, v4 }
#! ivp_dselnx16 v6, v6, v1, v2, v4
# ERROR: :[[@LINE-1]]:1: error: ivp_dselnx16 writes v6 twice

# One write to each state.
   { ssl a2; sll a3, a4 }
# CHECK-NEXT: { N2; ssl a2; sll a3, a4 }
#! { ssl a2; ssr a3 }
# ERROR: :[[@LINE-1]]:11: error: ssr writes SAR, which ssl also writes

# Five slots at most.
   { nop; nop; nop; nop; nop }
# CHECK-NEXT: { F11; nop; nop; nop; nop; nop }
#! { nop; nop; nop; nop; nop; nop }
# ERROR: :[[@LINE-1]]:28: error: a bundle holds at most 5 operations

# A named format fills its slots in order.
   { F7; nop; nop; nop; ivp_addnx16 v3, v1, v2 }
# CHECK-NEXT: { F7; nop; nop; nop; ivp_addnx16 v3, v1, v2 }
#! { F6; ivp_packvnx48 v0, wv0, v1; nop; nop; nop }
# ERROR: :[[@LINE-1]]:7: error: ivp_packvnx48 does not fit F6 slot 0; it fits only F6 slot 1
#! { N2; nop; nop; nop }
# ERROR: :[[@LINE-1]]:17: error: format N2 has only 2 slots
