/* Requantizes int32 accumulators to int8 with one Q31 multiplier and shift for the whole tensor,
   adds the zero point and clamps to the activation range. Neither buffer is aligned. */
#include "bench.h"

typedef struct {
  int32_t multiplier;
  int shift, zero_point, low, high;
} Scale;

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

KERNEL void requant_tensor(int8_t *restrict out, const int32_t *restrict in, const Scale *scale,
                           int n) {
  const xb_vecN_2x32v *src = (const xb_vecN_2x32v *)in;
  xb_vecNx8 *dst = (xb_vecNx8 *)out;
  valign load = IVP_LAN_2X32_PP(src), store = IVP_ZALIGN();
  xb_vecN_2x32v multiplier = scale->multiplier;
  xb_vecNx16 zero_point = scale->zero_point, low = scale->low, high = scale->high;
  int shift = scale->shift;

  for (int left = n; left > 0; left -= 32) {
    xb_vecN_2x32v first, second;
    IVP_LAVN_2X32_XP(first, load, src, 4 * left);
    IVP_LAVN_2X32_XP(second, load, src, 4 * left - 64);
    first = IVP_PACKVRN_2X64W(IVP_MULN_2X32(first, multiplier), shift);
    second = IVP_PACKVRN_2X64W(IVP_MULN_2X32(second, multiplier), shift);
    xb_vecNx16 y = IVP_ADDSNX16(IVP_PACKVRNX48(IVP_CVT48SNX32(second, first), 0), zero_point);
    IVP_SAVNX8S_XP(IVP_MINNX16(IVP_MAXNX16(y, low), high), store, dst, left);
  }
  IVP_SAPOSNX8S_FP(store, dst);
}
#else
KERNEL void requant_tensor(int8_t *restrict out, const int32_t *restrict in, const Scale *scale,
                           int n) {
  int64_t half = (int64_t)1 << (scale->shift - 1);
  for (int i = 0; i < n; i++) {
    int y = (int)(((int64_t)in[i] * scale->multiplier + half) >> scale->shift);
    out[i] = (int8_t)clamp(y + scale->zero_point, scale->low, scale->high);
  }
}
#endif

void run(void) {
  static const Scale scale = {1130254897, 54, -7, -120, 115};
  requant_tensor((int8_t *)OUT + 3, (int32_t *)IN0 + 5, &scale, 2 * N);
}
