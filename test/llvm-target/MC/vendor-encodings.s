# The mark in e_flags, and the mode that refuses whatever would set it.
# RUN: split-file %s %t && cd %t
# DEFINE: %{flags} = -o out.o && llvm-readelf -h out.o | FileCheck %s --check-prefix
# EXACT: Flags: 0x300
# MARKED: Flags: 0x301

# RUN: q7-as exact.s %{flags}=EXACT
# RUN: q7-as -mvendor-encodings exact.s %{flags}=EXACT
# RUN: q7-as own.s %{flags}=MARKED
# RUN: q7-as assumed-window.s %{flags}=MARKED
# RUN: q7-as unknown-nop.s %{flags}=MARKED

# What counts is the form that a branch ends up in.
# RUN: q7-as --defsym reach=1000 branch.s %{flags}=MARKED
# RUN: q7-as --defsym reach=20000 branch.s %{flags}=EXACT
# RUN: q7-as --defsym reach=1000 -mvendor-encodings branch.s %{flags}=EXACT
# RUN: q7-as --defsym reach=1000 -mno-flix branch.s %{flags}=EXACT

# RUN: cat own.s assumed-window.s unknown-nop.s | not q7-as -mvendor-encodings -o out.o 2>&1 | FileCheck %s
# CHECK: :1:1: error: the vendor's encoding of addi.a is not known
# CHECK: :2:1: error: the vendor's encoding of ivp_packlnx48 is not known
# CHECK: :3:7: error: the vendor's encoding of nop in N0 slot 3 is not known

# A program is marked when any part that it keeps is.
# RUN: q7-as exact.s -o exact.o && q7-as own.s -o own.o
# RUN: q7-ld exact.o %{flags}=EXACT
# RUN: q7-ld exact.o own.o %{flags}=MARKED
# RUN: q7-ld exact.o own.o --gc-sections %{flags}=EXACT

#--- exact.s
.globl _start
_start: add a2, a3, a4
{ ivp_mulnx16 wv0, v1, v2; ivp_addnx16 v3, v1, v2 }
.align 32
ivp_addnx16 v3, v1, v2
#--- own.s
addi.a a2, a2, 1
#--- assumed-window.s
ivp_packlnx48 v2, wv0
#--- unknown-nop.s
{ N0; addi a2, a2, 1 }
#--- branch.s
beq a2, a3, . + reach
