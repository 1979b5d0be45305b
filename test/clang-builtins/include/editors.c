// Stock clang, and so clangd, can read code that uses the header.
// RUN: clang-22 -fsyntax-only -Werror --target=xtensa -isystem %build/lib/q7/sysroot/include %s
// RUN: clang-22 -fsyntax-only -Wall -Werror -isystem %build/lib/q7/sysroot/include -x c++ %s
#include <xtensa/tie/xt_ivpn.h>

void scale(xb_vecNx16U *to, const xb_vecNx16 *from, xb_vecNx16U factor, int shift) {
  valign stream = IVP_LANX16_PP(from);
  xb_vecNx16 v = 0;
  IVP_LANX16_IP(v, stream, from);
  xb_vecNx48 sum = 0;
  IVP_MULANX16(sum, IVP_ADDNX16(v, shift), factor);
  *to = IVP_PACKVRNX48(sum, shift);
}
