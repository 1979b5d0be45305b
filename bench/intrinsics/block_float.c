/* Block floating point: attenuates each block of 32 int16 samples by 0 to 15 bits, shifts out the
   sign bits that the whole block can spare and keeps rounded int8 mantissas. The last block is
   short. */
#include "bench.h"

enum { BLOCK = 32 };

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

KERNEL void block_float(int8_t *restrict mantissa, int16_t *restrict exponent,
                        const int16_t *restrict in, const int16_t *restrict attenuation, int n) {
  const xb_vecNx16 *src = (const xb_vecNx16 *)in;
  xb_vecNx8 *dst = (xb_vecNx8 *)mantissa;
  valign load = IVP_LANX16_PP(src), store = IVP_ZALIGN();

  for (int left = n; left > 0; left -= BLOCK) {
    xb_vecNx16 x, drop;
    IVP_LAVNX16_XP(x, load, src, 2 * left);
    IVP_LSRNX16_XP(drop, attenuation, 2);
    x = IVP_SRANX16(x, IVP_ANDNX16(drop, 15));
    xb_int16 spare = IVP_RMINNX16T(IVP_NSANX16(x), IVP_LTRSN(left));
    x = IVP_ADDSNX16(IVP_SLLNX16(x, spare), 128);
    IVP_SAVNX8S_XP(IVP_SRAINX16(x, 8), store, dst, left);
    *exponent++ = spare;
  }
  IVP_SAPOSNX8S_FP(store, dst);
}
#else
KERNEL void block_float(int8_t *restrict mantissa, int16_t *restrict exponent,
                        const int16_t *restrict in, const int16_t *restrict attenuation, int n) {
  for (int start = 0; start < n; start += BLOCK) {
    int end = clamp(start + BLOCK, 0, n), drop = *attenuation++ & 15, spare = 15;
    for (int i = start; i < end; i++)
      while ((in[i] >> drop) * (1 << spare) > INT16_MAX ||
             (in[i] >> drop) * (1 << spare) < INT16_MIN)
        spare--;
    for (int i = start; i < end; i++)
      mantissa[i] = (int8_t)clamp(((in[i] >> drop) * (1 << spare) + 128) >> 8, INT8_MIN, INT8_MAX);
    *exponent++ = (int16_t)spare;
  }
}
#endif

void run(void) { block_float(OUT, (int16_t *)OUT + 8192, (int16_t *)IN0 + 7, IN1, 3 * N); }
