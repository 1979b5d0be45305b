// The intrinsics that are other names for an instruction, or several of them.
// RUN: %clang -Wall -Werror -O2 %s -o %t && %sim %t
// RUN: %clang -Wall -Werror -O0 %s -o %t && %sim %t
// RUN: q7-clang -Wall -Werror --host %s -o %t && %t
#include "Inputs/check.h"
#include <xtensa/config/core.h>
#include <xtensa/config/system.h>
#include <xtensa/sim.h>
#include <xtensa/tie/xt_misc.h>
#include <xtensa/tie/xt_timer.h>

#if XCHAL_VISION_TYPE != 7 || XCHAL_IVPN_SIMD_WIDTH != 32 || XCHAL_HAVE_XNNE || !defined(__XCC__)
#error "this is the Q7"
#endif

// Element n of b followed by a, and the same for bytes.
static int pair(int n) { return n < 32 ? B[n] : A[n - 32]; }
static int bytes(int n) { return n < 64 ? D[n] : C[n - 64]; }

static void selects(void) {
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_ROTATE_RIGHT_3), pair(i + 3));
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_16B_ROTATE_LEFT_32), B[i]);
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_32B_ROTATE_LEFT_1), pair(i + 30));
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_INTERLEAVE_1_HI), (i % 2 ? A : B)[16 + i / 2]);
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_16B_INTERLEAVE_2_LO), (i & 2 ? A : B)[i / 4 * 2 + i % 2]);
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_16B_DEINTERLEAVE_1_ODD), pair(2 * i + 1));
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_16B_EXTRACT_LO_HALVES), i < 16 ? B[i] : A[i - 16]);
  EXPECT_16(IVP_SELNX16I(a, b, IVP_SELI_16B_EXTRACT_HI_HALVES), i < 16 ? B[16 + i] : A[i]);
  EXPECT_8(IVP_SEL2NX8I(c, d, IVP_SELI_8B_EXTRACT_1_OF_2_OFF_1), bytes(2 * i + 1));
  EXPECT_8(IVP_SEL2NX8I(c, d, IVP_SELI_8B_INTERLEAVE_1_EVEN), (i % 2 ? C : D)[i & ~1]);
  EXPECT_16(IVP_SHFLNX16I(a, IVP_SHFLI_REP_7X1), A[7]);
  EXPECT_16(IVP_SHFLNX16I(a, IVP_SHFLI_DOUBLE_1_LO), A[i / 2]);
  EXPECT_32(IVP_SHFLN_2X32I(x, IVP_SHFLI_32B_REVERSE_1), X[15 - i]);
}

static void dual_selects(void) {
  xb_vecNx16 high, low;
  IVP_DSELNX16I(high, low, a, b, IVP_DSELI_DEINTERLEAVE_1);
  EXPECT_16(low, pair(2 * i));
  EXPECT_16(high, pair(2 * i + 1));
  IVP_DSELNX16I(high, low, high, low, IVP_DSELI_INTERLEAVE_1);
  EXPECT_16(low, B[i]);
  EXPECT_16(high, A[i]);

  // Three channels apart, and together again.
  uint8_t pixels[192] ALIGNED;
  for (int i = 0; i < 192; i++)
    pixels[i] = hide_value(i);
  xb_vec2Nx8U *packed = (xb_vec2Nx8U *)pixels, first, second, red, green, blue, again[3];
  IVP_DSEL2NX8UI(blue, first, packed[1], packed[0], IVP_DSELI_8B_DEINTERLEAVE_C3_STEP_0);
  IVP_DSEL2NX8UI_H(blue, second, packed[2], packed[1], IVP_DSELI_8B_DEINTERLEAVE_C3_STEP_1);
  IVP_DSEL2NX8UI(green, red, second, first, IVP_DSELI_8B_DEINTERLEAVE_1);
  EXPECT_8(red, 3 * i);
  EXPECT_8(green, 3 * i + 1);
  EXPECT_8(blue, 3 * i + 2);
  IVP_DSEL2NX8UI(second, first, green, red, IVP_DSELI_8B_INTERLEAVE_1);
  IVP_DSEL2NX8UI(again[1], again[0], blue, first, IVP_DSELI_8B_INTERLEAVE_C3_STEP_0);
  IVP_DSEL2NX8UI_H(again[1], again[2], blue, second, IVP_DSELI_8B_INTERLEAVE_C3_STEP_1);
  EXPECT(memcmp(again, pixels, sizeof pixels), 0);
}

static void aliases(void) {
  EXPECT_MASK(IVP_GTNX16(a, b), A[i] > B[i]);
  EXPECT_MASK(IVP_GEUNX16U(u, a), U[i] >= (uint16_t)A[i]);
  EXPECT_MASK(IVP_OGTNXF16(a >> 8, b >> 8), A[i] >> 8 > B[i] >> 8);
  EXPECT_48(IVP_ZERONX48(), 0);
  EXPECT_16(IVP_PACKHNX48(a * b << 16), A[i] * B[i] >> 16);
  EXPECT_16(IVP_MULNX16PACKQ(a, b), (A[i] * B[i] + 0x4000) >> 15);
  EXPECT_16(IVP_GATHERNX16_V(A, u & 62, 1), A[U[i] / 2 % 32]);
  EXPECT_16(IVP_GATHERNX8UT(C, u & 63, a < 0), A[i] < 0 ? (uint8_t)C[U[i] % 64] : 0);
  EXPECT((int)IVP_LSNX8U_X(C, 5), (uint8_t)C[5]);
  vboolN_2 high, low;
  IVP_EXTRACTBN(high, low, a < 0);
  EXPECT_32(high ? 1 : 0, A[16 + i] < 0);
  EXPECT_32(low ? 1 : 0, A[i] < 0);
  xb_vecNx16U kept = u;
  IVP_SVNX16UF_I(a, &kept, 0, b < 0);
  EXPECT_16(kept, B[i] < 0 ? U[i] : A[i]);
}

static void divisions(void) {
  xb_vecNx16 divisors = b >> 7 | 1;
  EXPECT_16(IVP_QUONX16(a, divisors), A[i] / (B[i] >> 7 | 1));
  EXPECT_16(IVP_REMNX16(a, divisors), A[i] % (B[i] >> 7 | 1));
  EXPECT_16(IVP_QUONX16U(u, 77), U[i] / 77);
  xb_vecN_2x32v quotients, remainders;
  IVP_DIVN_2X32X16(quotients, remainders, x, divisors, 1);
  EXPECT_32(quotients, X[i] / (B[2 * i + 1] >> 7 | 1));
  IVP_DIVN_2X32X16U(quotients, remainders, x, u, 0);
  EXPECT_32(quotients, (uint32_t)X[i] / U[2 * i]);
  EXPECT_32(remainders, (uint32_t)X[i] % U[2 * i]);

  xb_vecN_2xf32 whole = x >> 21 | 1;
  EXPECT_FLOAT(IVP_DIVN_2XF32(whole * 3, whole), 3);
  EXPECT_FLOAT(IVP_SQRTN_2XF32(whole * whole), abs(X[i] >> 21 | 1));
  EXPECT_16(IVP_DIVNXF16(IVP_SEQNX16() * 6, 3), 2 * i);
  EXPECT_16(IVP_SQRTNXF16(IVP_SEQNX16() * IVP_SEQNX16()), i);
  EXPECT(XT_RECIP_S(hide_value(4)) * 100, 25);
  EXPECT(IVP_RADDN_2XF32(IVP_SEQN_2X32()), 120);
}

static void scalars(void) {
  int minus = hide_value(-300), plus = hide_value(9), moved = 1;
  EXPECT(XT_MIN(minus, plus) + XT_MAX(minus, 5), -295);
  EXPECT(XT_MINU(minus, plus) + XT_SALT(minus, plus) + XT_SALTU(minus, plus), 10);
  EXPECT(XT_NSAU(plus) + XT_NSAU(0) + XT_NSA(minus), 28 + 32 + 22);
  EXPECT(XT_CLAMPS(minus, 7) + XT_SEXT(minus, 7), -128 - 44);
  EXPECT(XT_EXTUI(minus, 4, 8) + XT_ABS(minus), 0xed + 300);
  EXPECT(XT_MULSH(minus, 1 << 30), -75);
  XT_MOVLTZ(moved, 2, minus);
  XT_MOVEQZ(moved, 3, minus);
  EXPECT(moved, 2);
  xt_iss_switch_mode(XT_ISS_CYCLE_ACCURATE);
  XT_WSR_CCOUNT(1 << 30);
  XT_MEMW();
  EXPECT(XT_RSR_CCOUNT() >= 1 << 30, 1);
}

int main(void) {
  fill_inputs();
  selects();
  dual_selects();
  aliases();
  divisions();
  scalars();
  return failures;
}
