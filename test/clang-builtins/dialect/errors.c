// clang-format off
// What has no known meaning is refused, in C and in C++.
// RUN: q7-clang -fsyntax-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note %s
// RUN: q7-clang -fsyntax-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note -x c++ %s
#include <xtensa/tie/xt_ivpn.h>

typedef int gnu __attribute__((vector_size(64)));

void conversions(xb_vecNx16 a, xb_vecNx16U u, xb_vec2Nx24 w, vboolN m, xb_vecN_2xf32 f, gnu g,
                 valign stream, int n) {
  a = IVP_ZERO2NX8();            // expected-error {{the lanes differ in number}}
  a = (xb_vecNx16)f;             // expected-error {{the lanes differ in number}}
  a = IVP_PACKLNX48((xb_vecNx48)w); // expected-error {{the lanes differ in number}}
  a = IVP_ADDNX16(a, f);         // expected-error {{the lanes differ in number}}
  m = n;                         // expected-error {{a truth value or a pattern of bits}}
  m = (vboolN)5;                 // expected-error {{a truth value or a pattern of bits}}
  a = m;                         // expected-error {{use a comparison}}
  m = a;                         // expected-error {{use a comparison}}
  f = g;                         // expected-error {{say which}}
  f = f * g;                     // expected-error {{say which}}
  a = stream;                    // expected-error {{no lanes to convert}}
  m = a < u;                     // expected-error {{could be signed or unsigned}}
  a = (a + u) >> 1;              // expected-error {{could be signed or unsigned}}
  a = a * u;                     // expected-error {{could be signed or unsigned}}
  a = IVP_PACKLNX48(a + u);      // expected-error {{mixes signed and unsigned}}
  a = a * 0.5;                   // expected-error {{no common type}}
  m = m + m;                     // expected-error {{does not apply to masks}}
  f = f << 1;                    // expected-error {{cannot shift}}
}

void arguments(xb_vecNx16 a, const xb_vecNx16 fixed, valign stream, const int16_t *p) {
  a = IVP_ADDNX16(a);               // expected-error {{IVP_ADDNX16 takes 2 arguments, not 1}}
  IVP_LANX16_IP(fixed, stream, p);  // expected-error {{so it must be a variable}}
  IVP_LANX16_IP(a, stream, p + 1);  // expected-error {{so it must be a pointer variable}}
}

void immediates(xb_vecNx16 a, vbool2N m, const int16_t *p) {
  a = IVP_SRAINX16(a, 16); // expected-error {{argument 2 of IVP_SRAINX16 is 16, but must be from 0 to 15}}
  a = IVP_SLLINX16(a, -1); // expected-error {{is -1}}
  a = IVP_LVNX16_I(p, 2);  // expected-error {{must be a multiple of 64}}
  m = IVP_EXT0IB(1, 3);    // expected-error {{must be one of 1, 2, 4}}
  a = IVP_SELNX16I(a, a, IVP_DSELI_INTERLEAVE_1); // expected-error {{one of the IVP_SELI_* patterns}}
}

#ifdef __cplusplus
template <int Lane> xb_vecNx16 repeated(xb_vecNx16 a) {
  return IVP_REPNX16(a, Lane); // expected-error {{is 32}}
}
template xb_vecNx16 repeated<32>(xb_vecNx16);
#endif
