// The first instruction of a hardware loop lies within one 32-byte fetch line, after linking.
// DEFINE: %{script} = python3 "%S/Inputs/loop_alignment.py"

// Assembly source: every offset, instruction size and form of the loop instruction.
// RUN: %{script} generate 4 5 > %t.s && q7-as %t.s -o %t.o && %clang %t.o -o %t && %sim %t
// RUN: q7-objdump --disassemble=main %t | %{script} check | FileCheck %s --check-prefix=FLIX
// FLIX: 1280 loops
// RUN: %{script} generate 2 3 > %t.s && q7-as -mno-flix %t.s -o %t.o
// RUN: %clang %t.o -o %t && %sim %t
// RUN: q7-objdump --disassemble=main %t | %{script} check | FileCheck %s --check-prefix=NO-FLIX
// NO-FLIX: 384 loops
// RUN: q7-objdump -f %t.o | FileCheck %s --check-prefix=EXACT
// EXACT: flags 0x00000300

// Compiled code needs no nop if a bundle can grow. A padded loop may follow only full-size ones.
// DEFINE: %{compile} = %clang -O2 -mllvm -q7-max-padding-cycles=0 -nostdlib -Wl,-e,add_1 %s -o %t
// RUN: %{compile} && q7-objdump -d %t | %{script} check | FileCheck %s --check-prefix=UNPADDED
// RUN: %{compile} -g && q7-objdump -d %t | %{script} check | FileCheck %s --check-prefix=UNPADDED
// RUN: %{compile} -mrelax-all && q7-objdump -d %t | %{script} check | FileCheck %s
// RUN: %{compile} -mno-flix && q7-objdump -d %t | %{script} check | FileCheck %s
// UNPADDED: {{^[1-9][0-9]+}} loops, 0 padded
// CHECK: {{^[1-9][0-9]+}} loops

// Inline assembly keeps its sizes.
// RUN: %clang -O2 -S %s -o - | FileCheck %s --check-prefix=LABEL
// LABEL-NOT: .Lq7_loop_setup
// LABEL: NO_APP
// LABEL: .Lq7_loop_setup

#define DEFINE_ADD(offset)                                                                         \
  void add_##offset(short *restrict sum, const short *left, const short *right, int count) {       \
    __asm__ volatile(".rept " #offset "; nop; .endr");                                             \
    for (int i = 0; i < count; i++)                                                                \
      sum[i] = (short)(left[i] + right[i]);                                                        \
  }
#define DEFINE_FOUR(tens)                                                                          \
  DEFINE_ADD(tens##1) DEFINE_ADD(tens##3) DEFINE_ADD(tens##6) DEFINE_ADD(tens##8)
DEFINE_FOUR()
DEFINE_FOUR(1)
DEFINE_FOUR(2)
