# Strong, weak and common definitions. Of two COMDAT groups only one counts as a definition.
# RUN: split-file %s %t && cd %t
# RUN: q7-as a.s -o a.o && q7-as b.s -o b.o && q7-as c.s -o c.o
# RUN: q7-ld a.o b.o -o out --defsym given=0x1234
# RUN: llvm-readelf -x .data out | FileCheck %s --check-prefix=DATA
# RUN: llvm-nm -S out | FileCheck %s

# DATA:      0x00101000 21101000 20101000 00000000 34120000
# DATA-NEXT: 0x00101010 40101000 22101000 23101000 00000000
# DATA-NEXT: 0x00101020 01020305
# CHECK-DAG: 00101040 00000030 B shared
# CHECK-DAG: 00101070 {{.*}} _end

# RUN: not q7-ld a.o b.o c.o -o out 2>&1 | FileCheck %s --check-prefix=TWICE --implicit-check-not=error:
# TWICE: error: c.o: multiple definition of 'overridden'; first defined in b.o
# RUN: cp out before && not q7-ld c.o -o out 2>&1 | FileCheck %s --check-prefix=MISSING --implicit-check-not=error:
# MISSING: error: c.o: in function '_start': undefined reference to 'absent'
# MISSING: error: c.o: at .data+0x0: undefined reference to 'other'
# RUN: cmp before out

#--- a.s
.globl _start
_start: ret
.data
.word overridden, kept, optional, given, shared, initialized, inline, 0
.weak overridden, kept, optional
kept: overridden: .byte 1
.comm shared, 48, 4
.comm initialized, 4, 4

#--- b.s
.data
.globl overridden, initialized, inline
.weak kept
overridden: .byte 2
initialized: .byte 3
kept:
.comm shared, 8, 64
.section .data.inline, "awG", @progbits, group, comdat
inline: .byte 5

#--- c.s
.globl overridden
.weak _start
.type _start, @function
_start: call8 absent
        call8 absent
.size _start, . - _start
.data
overridden: .word other
.section .data.inline, "awG", @progbits, group, comdat
.globl inline
inline: .byte 6
