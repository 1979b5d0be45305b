# A bundled branch out of range still works if its slot lacks the opposite branch.
# RUN: rm -rf %t && mkdir %t && cd %t && %write_core | %edit_core --remove='bnez.w15 .*' > core
# RUN: q7-as --core=core --defsym VALUE=0 --defsym EXPECTED=12 %s -o taken.o
# RUN: q7-as --core=core --defsym VALUE=1 --defsym EXPECTED=22 %s -o untaken.o
# RUN: q7-ld --core=core taken.o -o taken && %sim --core=core taken
# RUN: q7-ld --core=core untaken.o -o untaken && %sim --core=core untaken

  .global _start
_start:
  movi a4, VALUE
  { beqz.w15 a4, taken; movi a3, 2 }
  addi a3, a3, 10
  j taken
  .space 20000
  .align 4
taken:
  addi a3, a3, 10
  addi a3, a3, -EXPECTED
  movi a2, 1
  simcall
