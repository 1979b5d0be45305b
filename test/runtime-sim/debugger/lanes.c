// Variables of each register file print as lanes and can be assigned, in memory and in registers.
// RUN: %clang -O0 -g %s -o %t && %gdb GDB %t | FileCheck %s
// RUN: %clang -O2 -g %s -o %t && %gdb GDB %t | FileCheck %s --check-prefixes=CHECK,REGISTERS
#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>

xb_vecNx16 output;
valign saved_stream;
xb_gsr saved_gather;
float saved_gain;
volatile int calls;

__attribute__((noinline)) xb_vecNx16 combine(xb_vecNx16 lanes, vboolN mask, xb_vecNx48 sum,
                                             valign stream, xb_gsr gathered, float gain) {
  calls = 1;
  __asm__ volatile("" ::: "memory");
  saved_stream = stream, saved_gather = gathered, saved_gain = gain;
  return IVP_MOVNX16T(IVP_PACKLNX48(sum), lanes, mask);
}

int main(void) {
  static const short table[32] __attribute__((aligned(64), section(".dram0.data"))) = {9, 8};
  xb_vecNx16 index = IVP_SEQNX16();
  output = combine(index, IVP_LTNX16(index, 3), IVP_MULNX16(index, -1000),
                   IVP_LANX16_PP((const xb_vecNx16 *)table), IVP_GATHERANX16(table, 0), 1.5f);
  printf("%d %d %d %d\n", output[1], output[2], output[3], output[4]);
}

// GDB: break combine
// GDB: continue
// GDB: print lanes
// CHECK: $1 = {0, 1, 2, 3, 4, {{.*}}, 30, 31}
// GDB: print mask
// CHECK: $2 = {1, 1, 1, 0, 0, 0,
// GDB: print sum
// CHECK: $3 = {0, -1000, -2000, {{.*}}, -31000}
// GDB: print/x stream
// CHECK: $4 = {0x80009, 0x0,
// GDB: print/x gathered
// CHECK: $5 = {0x90009
// GDB: print gain
// CHECK: $6 = 1.5
// GDB: print $v0.i16[5]
// REGISTERS: $7 = 5
// GDB: print/x $vb0
// REGISTERS: $8 = 0x3f
// GDB: print $wv0.i48[2]
// REGISTERS: $9 = -2000
// GDB: set var lanes[4] = 44
// GDB: set var sum[1] = 11
// GDB: set var mask[0] = 15
// GDB: finish
// CHECK: Value returned is ${{[0-9]+}} = {0, 11, -2000, -3000, 44, 5,
// GDB: continue
// CHECK: 11 -2000 -3000 44
