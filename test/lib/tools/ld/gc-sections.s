# RUN: q7-as -g %s -o %t.o
# RUN: q7-ld %t.o --gc-sections --print-gc-sections -o %t 2>&1 | FileCheck %s --implicit-check-not=removing
# CHECK: removing unused section '.text.dead' in file
# CHECK: removing unused section '.rodata.dead' in file
# RUN: llvm-nm %t | FileCheck %s --check-prefix=KEPT --implicit-check-not=dead
# KEPT: __start_table
# KEPT: called
# KEPT: entry
# KEPT: retained

# DWARF keeps nothing alive, and stays valid.
# RUN: llvm-dwarfdump --verify %t

# Only what stays needs its symbols.
# RUN: not q7-ld %t.o -o %t 2>&1 | FileCheck %s --check-prefix=ALL
# ALL: undefined reference to 'absent'

.globl _start
_start: call8 called
.section .text.called, "ax"
called: movi a2, __start_table
.section .text.dead, "ax"
dead:   call8 absent
        movi a2, dead_data
.section .rodata.dead, "a"
dead_data: .word dead
.section table, "a"
entry:  .word 1
.section .rodata.retained, "aR"
retained: .word 2
