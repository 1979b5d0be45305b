// Values of every vector file survive a call that clobbers them all, and more of them may be live
// than there are registers.
// RUN: %clang -O2 %s -o %t && %sim %t
// RUN: %clang -O0 %s -o %t && %sim %t

#include <stdint.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>

#define CLOBBERS __attribute__((noinline))
#define SIX(X) X(0) X(1) X(2) X(3) X(4) X(5)

static int16_t in[8][32] __attribute__((aligned(64)));
static int16_t out[4][32] __attribute__((aligned(64)));
static int64_t sums[6][32] __attribute__((aligned(64)));

#define ROW(n) (*(xb_vecNx16 *)in[n])

CLOBBERS static void clobber(void) { __asm__ volatile("" ::: "memory"); }

CLOBBERS static void keep_across_call(int steps) {
#define START(n) xb_vecNx48 sum##n = IVP_MULNX16(ROW(n), ROW(7));
#define STEP(n) IVP_MULANX16(sum##n, ROW(n), ROW(n));
#define FINISH(n) xb_vecNx48_storei(sum##n, (xb_vecNx48 *)sums[n], 0);
  SIX(START)
  const xb_vecNx16 *stream = (const xb_vecNx16 *)&in[0][3];
  valign alignment = IVP_LANX16_PP(stream);
  vboolN is_less = IVP_LTNX16(ROW(0), ROW(1));
  xb_gsr gathered = IVP_GATHERANX16(in[2], IVP_ANDNX16(ROW(3), 62));
  xb_int32pr factors = IVP_EXTRPRN_2X32(IVP_MOVN_2X32_FROMNX16(ROW(4)), 1);
  for (int step = 0; step < steps; step++) {
    SIX(STEP)
    if (step % 64 == 0)
      clobber();
  }
  SIX(FINISH)
  xb_vecNx16 streamed;
  IVP_LANX16_IP(streamed, alignment, stream);
  *(xb_vecNx16 *)out[0] = streamed;
  *(xb_vecNx16 *)out[1] = IVP_MOVNX16T(ROW(5), ROW(6), is_less);
  *(xb_vecNx16 *)out[2] = IVP_GATHERDNX16(gathered);
  *(xb_vecNx16 *)out[3] = IVP_PACKLNX48(IVP_MULPN16XR16(ROW(5), ROW(6), factors));
}

int main(void) {
  // Enough steps to fill the upper bits of the 48-bit lanes.
  static volatile int steps = 5000;
  uint32_t state = 1;
  for (int row = 0; row < 8; row++)
    for (int lane = 0; lane < 32; lane++) {
      state = state * 1664525 + 1013904223;
      in[row][lane] = (int16_t)(state >> 16);
    }
  keep_across_call(steps);

  int wrong = memcmp(out[0], (char *)in + 6, 64) != 0;
  for (int lane = 0; lane < 32; lane++) {
    for (int n = 0; n < 6; n++)
      wrong += sums[n][lane] != in[n][lane] * (in[7][lane] + (int64_t)in[n][lane] * steps);
    wrong += out[1][lane] != in[in[0][lane] < in[1][lane] ? 5 : 6][lane];
    wrong += out[2][lane] != in[2][(in[3][lane] & 62) / 2];
    wrong += out[3][lane] != (int16_t)(in[5][lane] * in[4][3] + in[6][lane] * in[4][2]);
  }
  return wrong != 0;
}
