// The first gather or scatter outside local data RAM gets a warning, unless an object or the link
// command had -massume-local-memory.
// RUN: %clang -O1 %s -o %t && %sim %t 2>&1 | FileCheck %s
// RUN: %clang -O1 -DSCATTER %s -o %t && %sim %t 2>&1 | FileCheck %s
// RUN: %clang -O1 -massume-local-memory -mno-assume-local-memory %s -o %t && %sim %t 2>&1 | FileCheck %s
// RUN: %clang -O1 -DLOCAL %s -o %t && %sim %t 2>&1 | not grep .
// RUN: %clang -O1 -massume-local-memory %s -o %t && %sim %t 2>&1 | not grep .
// RUN: %clang -O1 -Werror -massume-local-memory -c %s -o %t.o
// RUN: %clang -Wl,-s,--gc-sections %t.o -o %t && %sim %t 2>&1 | not grep .
// RUN: %clang -O1 -massume-local-memory -S %s -o %t.s && %clang %t.s -o %t && %sim %t 2>&1 | not grep .
// RUN: %clang -O1 -c %s -o %t.o && %clang -massume-local-memory %t.o -o %t && %sim %t 2>&1 | not grep .
// CHECK: warning: a gather or scatter accesses 0x{{[0-9a-f]+}}, outside local data RAM (0x00080000 to 0x0008ffff)
// CHECK-NOT: warning

#include <xtensa/tie/xt_ivpn.h>

#ifdef LOCAL
__attribute__((section(".dram1.data")))
#endif
short table[32];
volatile xb_vecNx16 data;

int main(void) {
  xb_vecNx16U offsets = IVP_SLLINX16U(IVP_SEQNX16U(), 1);
#ifdef SCATTER
  IVP_SCATTERNX16(data, table, offsets);
#else
  data = IVP_GATHERNX16(table, offsets);
#endif
}
