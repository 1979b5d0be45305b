# RUN: split-file %s %t --leading-lines
# RUN: echo kept > %t.o
# RUN: not q7-as %t/parse.s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:
# RUN: not q7-as %t/layout.s -o %t.o 2>&1 | FileCheck %s --check-prefix=LATE --implicit-check-not=error:
# RUN: grep -x kept %t.o

#--- parse.s
ivp_addnx16 v0, a1, v2
# CHECK: :[[@LINE-1]]:17: error: operand 2 of ivp_addnx16 must be a register from v0 to v31, not a1
ivp_andb vb0, vb16, vb2
# CHECK: :[[@LINE-1]]:15: error: operand 2 of ivp_andb must be a register from vb0 to vb15, not vb16
ivp_sllinx16 v0, v1, 16
# CHECK: :[[@LINE-1]]:22: error: 16 is out of range: operand 3 of ivp_sllinx16 must be from 0 to 15
l32i a2, a3, 2
# CHECK: :[[@LINE-1]]:14: error: 2 is out of range: operand 3 of l32i must be a multiple of 4 from 0 to 1020
beqi a2, 9, .
# CHECK: :[[@LINE-1]]:10: error: 9 is out of range: operand 2 of beqi must be one of -1, 1, 2,
addi a2, a2, 0x100000001
# CHECK: :[[@LINE-1]]:14: error: 4294967297 is out of range
_movi a2, 2048
# CHECK: :[[@LINE-1]]:11: error: 2048 is out of range
addi a2, a3, a4
# CHECK: :[[@LINE-1]]:14: error: operand 3 of addi must be a number, from -128 to 127, not a4
add a2, a3
# CHECK: :[[@LINE-1]]:11: error: add takes 3 operands
add a2, a3, a4, a5
# CHECK: :[[@LINE-1]]:15: error: add takes 3 operands
add a2 a3 a4
# CHECK: :[[@LINE-1]]:8: error: expected a comma
ivp_adnx16 v0, v1, v2
# CHECK: :[[@LINE-1]]:1: error: unknown instruction 'ivp_adnx16'; did you mean 'ivp_addnx16'?
movi a2, f@h
# CHECK: :[[@LINE-1]]:11: error: only const16 takes @h and @l
rsr a2, 77
# CHECK: :[[@LINE-1]]:9: error: this core has no such register for rsr
{ add a2, a3, v1 }
# CHECK: :[[@LINE-1]]:15: error: operand 3 of add
{ }
# CHECK: :[[@LINE-1]]:3: error: this bundle is empty
}
# CHECK: :[[@LINE-1]]:1: error: this '}' closes no bundle
{ inside: nop; .word 1
# CHECK: :[[@LINE-1]]:3: error: a label cannot stand inside a bundle
# CHECK: :[[@LINE-2]]:16: error: .word cannot stand inside a bundle
}
.space 1 << 40
# CHECK: :[[@LINE-1]]:8: error: the total of .fill and .space is larger than the 1 GiB of system RAM
{ nop
# CHECK: :[[@LINE-1]]:1: error: this bundle has no closing '}'

#--- layout.s
addi a2, a2, later
# LATE-DAG: :[[@LINE-1]]:14: error: 128 is out of range: operand 3 of addi must be from -128 to 127
addi a2, a2, elsewhere
# LATE-DAG: :[[@LINE-1]]:14: error: operand 3 of addi must be a constant that this file defines
_beq a2, a3, . + 132
# LATE-DAG: :[[@LINE-1]]:{{.*}} error: beq cannot reach its target: the offset is 128, but must be from -128 to 127
call8 . + 1
# LATE-DAG: :[[@LINE-1]]:{{.*}} error: call8 cannot reach its target: {{.*}} a multiple of 4
j . + 200000
# LATE-DAG: :[[@LINE-1]]:{{.*}} error: j cannot reach its target
.short elsewhere
# LATE-DAG: :[[@LINE-1]]:8: error: the linker cannot compute this value
.size sized, . - nowhere
# LATE-DAG: :[[@LINE-1]]:{{.*}} error: the size of sized is not a constant
sized:
.set later, 128
