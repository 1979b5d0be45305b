# Formats, register files and opcodes that have no record assemble and disassemble.
# RUN: rm -rf %t && mkdir %t && cd %t && cp %S/Inputs/foreign.q7core core
# RUN: q7-as --core=core %s -o code.o
# RUN: q7-objdump --core=core -f -d code.o | FileCheck %s
# RUN: not q7-objdump -d code.o 2>&1 | grep "pass that file with --core=FILE"
# RUN: not q7-as --core=core --defsym BAD=1 %s -o bad.o 2>&1 | FileCheck %s --check-prefix=BAD
# RUN: %write_core core > written && %write_core written | cmp - written
# RUN: grep "ignore=0x8000" written
# RUN: printf '\376\377\037\010\0\303\0\0' > ignored-bit.bin
# RUN: q7-objdump --core=core -b binary -d ignored-bit.bin | grep "mac acc3, a0, -1000"

# CHECK: flags 0x00000300
start:
# CHECK: 22 c3 ff addi a2, a3, -1
  addi a2, a3, -1
# CHECK: fe ff 1f 00 00 8e 00 00 { nop; mac acc2, a6, 100 }
  { nop; mac acc2, a6, 100 }
# CHECK: 1e c1 02 00 00 00 00 80 { mac acc1, a0, -1000 }
  { single; mac acc1, a0, -1000 }
# A format and an opcode of one name; operands that share a field.
# CHECK: 5e 02 11 00 00 00 00 00 { pair a5, a5, {{.*}}; mac acc0, a0, 1 }
  { pair; pair a5, a5, end; mac acc0, a0, 1 }
end:
# The record of abs has other operands.
# CHECK: 30 01 60 abs acc3
  abs acc3

.ifdef BAD
# BAD: :[[#@LINE+1]]:{{.*}} operand 2 of mac must be a multiple of 2 from 0 to 14
  { nop; mac acc2, a7, 100 }
# BAD: :[[#@LINE+1]]:{{.*}} must be one of 1, 10, 100, -1000
  { nop; mac acc2, a6, 5 }
# BAD: :[[#@LINE+1]]:{{.*}} must be a register from acc0 to acc3
  abs acc4
# BAD: :[[#@LINE+1]]:{{.*}} this core has no instruction sub
  sub a2, a3, a4
# BAD: :[[#@LINE+1]]:{{.*}} has a slot that cannot stay empty
  pair a5, a5, end
.endif
