# A nest whose inner loop lies outside the outer loop's address range, with known trip counts.
# RUN: q7-as %s -o %t.o && q7-ld %t.o -o %t && %sim --profile=%t.profile %t
# RUN: q7-bundles %t --function=rows --profile=%t.profile | FileCheck %s --implicit-check-not=restrict

# Slot 0 sets the bound: 4 operations in each of the 30 inner trips, and 3 branches in each of the 10 rows.
# CHECK:      Loop at [[OUTER:0x[0-9a-f]+]] in rows, around other loops
# CHECK-NEXT:   nest [[#CYCLES:]] cycles; its operations need at least 150{{$}}
# CHECK-NEXT:   outside {{[1-9][0-9]}}% of them
# CHECK-NEXT:   diagnosis short rows
# CHECK-NEXT:   inner [[INNER:0x[0-9a-f]+]], scalar: 30 trips, 3 per entry
# CHECK:        profile [[#CYCLES]] cycles
# CHECK-NEXT:   measured {{.*}} over 10 trips, 10 per entry
# CHECK:      After the loop at [[OUTER]]
# CHECK:      | retw
# CHECK:      More of the loop at [[OUTER]]
# CHECK:      Loop at [[INNER]] in rows{{$}}
# CHECK:        diagnosis too few trips
# CHECK:      Loop nests
# CHECK:      [[#CYCLES]] {{.*}} rows: short rows

# Without a profile, nothing tells that the rows are short.
# RUN: q7-bundles %t --function=rows --loops | FileCheck %s --check-prefix=STATIC --implicit-check-not='oop at'
# STATIC: Loop at
# STATIC: diagnosis {{.*}} restrict

# Earlier releases wrote no branch counts.
# RUN: sed '/^jcnd=/,+1d' %t.profile > %t.old
# RUN: q7-bundles %t --function=rows --profile=%t.old | FileCheck %s --check-prefix=OLD
# OLD: inner 0x{{.*}}, scalar: 30 trips{{$}}

# RUN: q7-bundles %t --function=rows --profile=%t.profile --top=1 --html=%t.html
# RUN: sh %S/Inputs/dump-page.sh %t.html | FileCheck %s --check-prefix=PAGE
# PAGE:      <span>nest at
# PAGE-SAME: <h2>Nest of 2 loops at
# PAGE-SAME: its operations need at least
# PAGE-SAME: % of them are outside its innermost loops
# PAGE-SAME: <dd>short rows
# PAGE-SAME: scalar: 30 trips, 3 per entry
# PAGE-SAME: <dt>Version</dt><dd>scalar</dd>

# The cases behind a jump table belong to the loop, which has 3 + 2 + 1 bundles.
# RUN: q7-bundles %t --function=dispatch | FileCheck %s --check-prefix=SWITCH
# SWITCH: Loop at
# SWITCH: size 6 bundles
        .text
        .globl  _start, rows, dispatch
_start: movi    a10, 10
        const16 a11, buffer@h
        const16 a11, buffer@l
        call8   rows
        { movi a2, 1; movi a3, 0 }
        simcall 0

        .p2align 2
rows:   entry   a1, 32
1:      movi    a4, 3
        bnez    a4, 3f
2:      addi    a2, a2, -1
        bnez    a2, 1b
        retw
3:      movi    a6, 5
        movi    a7, 7
4:      l32i    a5, a3, 0
        mull    a5, a5, a6
        mull    a5, a5, a7
        { s32i a5, a3, 4; addi a4, a4, -1 }
        bnez    a4, 4b
        j       2b

        .p2align 2
dispatch:
        entry   a1, 32
1:      l32i    a3, a2, 0
        addi    a2, a2, 4
        jx      a3
        addi    a4, a4, 1
        j       1b
        j       1b
        retw

        .bss
        .p2align 2
buffer: .space  8
