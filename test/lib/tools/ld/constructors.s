# Constructors run by priority, then in the order of the inputs, and survive --gc-sections.
# RUN: q7-as %s --defsym file=0x10 -o %t.1.o && q7-as %s --defsym file=0x20 -o %t.2.o
# RUN: q7-ld %t.1.o %t.2.o --gc-sections -o %t
# RUN: llvm-readelf -s -x .init_array %t | FileCheck %s

# CHECK-DAG: [[#%.8x,START:]] {{.*}} __init_array_start
# CHECK-DAG: [[#%.8x,START + 24]] {{.*}} __init_array_end
# CHECK-DAG: [[#%.8x,NONE:]] {{.*}} __preinit_array_start
# CHECK-DAG: [[#NONE]] {{.*}} __preinit_array_end
# CHECK:      0x[[#START]] 11000000 21000000 12000000 22000000
# CHECK-NEXT: 13000000 23000000

.weak _start
_start: .word __init_array_start, __init_array_end, __preinit_array_start, __preinit_array_end
.section .init_array, "aw"
.word file + 3
.section .init_array.1000, "aw"
.word file + 2
.section .init_array.200, "aw"
.word file + 1
