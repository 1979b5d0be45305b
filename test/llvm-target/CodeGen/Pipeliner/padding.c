// A padded loop has no remainder: the only copies are its kernel, and the loop for the lowest
// counts. RUN: %clang -O2 -S %s -o - | FileCheck %s

#include <xtensa/tie/xt_ivpn.h>

#define CUBE_STREAM(store_bytes)                                                                   \
  valign load = IVP_LANX16_PP(in), store = IVP_ZALIGN();                                           \
  for (int i = 0; i < bytes; i += 64) {                                                            \
    xb_vecNx16 value;                                                                              \
    IVP_LAVNX16_XP(value, load, in, bytes - i);                                                    \
    xb_vecNx16 square = IVP_PACKVRNX48(IVP_MULNX16(value, value), 8);                              \
    IVP_SAVNX16_XP(IVP_PACKVRNX48(IVP_MULNX16(square, value), 8), store, out, store_bytes);        \
  }                                                                                                \
  IVP_SAPOSNX16_FP(store, out)

// CHECK-LABEL: cube_all:
// CHECK: maxu
// CHECK: loopnez
// CHECK-NOT: beqz
// CHECK: .size cube_all
void cube_all(xb_vecNx16 *restrict out, xb_vecNx16 *in, int bytes) { CUBE_STREAM(bytes - i); }

// A further iteration could store one byte.
// CHECK-LABEL: cube_with_excess:
// CHECK-NOT: maxu
// CHECK: loopnez
void cube_with_excess(xb_vecNx16 *restrict out, xb_vecNx16 *in, int bytes) {
  CUBE_STREAM(bytes - i + 1);
}
