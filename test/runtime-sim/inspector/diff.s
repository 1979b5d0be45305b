# q7-bundles --diff. An addi is 3 bytes, and those of the loop depend on each other: 1 cycle each.
# RUN: rm -rf %t && mkdir %t && cd %t
# RUN: q7-as %s --defsym ADDS=4 --defsym TRIPS=100 --defsym EXTRA=0 -o old.o && q7-ld old.o -o old
# RUN: q7-as %s --defsym ADDS=5 --defsym TRIPS=100 --defsym EXTRA=0 -o new.o && q7-ld new.o -o new
# RUN: q7-as %s --defsym ADDS=4 --defsym TRIPS=200 --defsym EXTRA=0 -o long.o && q7-ld long.o -o long
# RUN: q7-as %s --defsym ADDS=4 --defsym TRIPS=100 --defsym EXTRA=1 -o extra.o

# RUN: q7-bundles --diff old.o old.o | FileCheck %s --check-prefix=SAME
# SAME: {{^}}Changes: 0. Regressions above 0%: 0.

# RUN: sh -c 'q7-bundles --diff old.o new.o; echo status $?' | FileCheck %s --check-prefix=SLOWER
# SLOWER:      bytes {{.*}} regression kernel{{$}}
# SLOWER-NEXT: II 4 5 +25.0% regression kernel, loop 1
# SLOWER-NEXT: MII 4 5 +25.0% kernel, loop 1
# SLOWER-NEXT: bytes 12 15 +25.0% kernel, loop 1
# SLOWER-NEXT: bytes {{.*}} regression (total)
# SLOWER-NEXT: Changes: 5. Regressions above 0%: 3.
# SLOWER-NEXT: status 3
# RUN: q7-bundles --diff old.o new.o --threshold=25
# RUN: not q7-bundles --diff old.o new.o --threshold=24.9
# RUN: q7-bundles --diff new.o old.o | grep 'II  *5  *4  *-20.0%'
# RUN: q7-bundles --diff old.o new.o --function=_start | FileCheck %s --check-prefix=SAME

# RUN: not q7-bundles --diff old.o extra.o --threshold=1000 | FileCheck %s --check-prefix=EXTRA
# EXTRA: bytes 0 {{[0-9]+}} added helper
# EXTRA: loops 1 2 unpaired regression kernel
# RUN: not q7-bundles --diff extra.o old.o | grep 'removed  *helper'

# Only profiles show that a loop runs more often.
# RUN: %sim --profile=old.profile old && %sim --profile=long.profile long
# RUN: q7-bundles --diff old long
# RUN: not q7-bundles --diff old long --profile=old.profile --profile=long.profile -o report
# RUN: FileCheck %s --check-prefix=PROFILE < report
# PROFILE: cycles 4{{[0-9][0-9]}} 8{{[0-9][0-9]}} {{.*}} regression kernel{{$}}

# RUN: not q7-bundles --diff old 2>&1 | grep 'needs two files'
# RUN: not q7-bundles --diff old new --profile=old.profile 2>&1 | grep 'once for each file'
# RUN: not q7-bundles --diff old new --json 2>&1 | grep 'cannot be combined'
# RUN: not q7-bundles --diff old new --threshold=-1 2>&1 | grep 'needs a percentage'
# RUN: not q7-bundles old --threshold=1 2>&1 | grep 'needs --diff'
# RUN: not q7-bundles --diff old new -o new 2>&1 | grep error
        .text
        .globl  _start, kernel
_start: movi    a10, TRIPS
        call8   kernel
        { movi a2, 1; movi a3, 0 }
        simcall 0

        .p2align 2
kernel: entry   a1, 32
        loop    a2, 1f
        .rept   ADDS
        addi    a3, a3, 100
        .endr
1:
        .if     EXTRA
        loop    a2, 2f
        addi    a3, a3, 100
2:      retw

        .globl  helper
        .p2align 2
helper: entry   a1, 32
        .endif
        retw
