/* Depthwise 3x3 convolution of an int8 tensor with 64 channels innermost and no padding.
   Each channel has its own rounding shift, 8 plus the low two bits of its scale. */
#include "bench.h"

enum { CHANNELS = 64 };

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

KERNEL void depthwise3x3(int8_t *restrict out, const int8_t *restrict in,
                         const int8_t *restrict weights, const int8_t *restrict scales, int width,
                         int height) {
  xb_vec2Nx8 *dst = (xb_vec2Nx8 *)out;
  xb_vec2Nx8 w[9], shift = IVP_ADD2NX8(IVP_AND2NX8(*(const xb_vec2Nx8 *)scales, 3), 8);
  for (int k = 0; k < 9; k++)
    w[k] = ((const xb_vec2Nx8 *)weights)[k];

  for (int y = 0; y < height - 2; y++) {
    const xb_vec2Nx8 *top = (const xb_vec2Nx8 *)in + y * width, *mid = top + width,
                     *low = mid + width;
    xb_vec2Nx8 t0 = top[0], t1 = top[1], m0 = mid[0], m1 = mid[1], l0 = low[0], l1 = low[1];
    for (int x = 2; x < width; x++) {
      xb_vec2Nx8 t2 = top[x], m2 = mid[x], l2 = low[x];
      xb_vec2Nx24 sum = IVP_MUL2NX8(t0, w[0]);
      IVP_MULPA2NX8(sum, t1, w[1], t2, w[2]);
      IVP_MULPA2NX8(sum, m0, w[3], m1, w[4]);
      IVP_MULPA2NX8(sum, m2, w[5], l0, w[6]);
      IVP_MULPA2NX8(sum, l1, w[7], l2, w[8]);
      *dst++ = IVP_PACKV2NX24(sum, shift);
      t0 = t1, m0 = m1, l0 = l1;
      t1 = t2, m1 = m2, l1 = l2;
    }
  }
}
#else
KERNEL void depthwise3x3(int8_t *restrict out, const int8_t *restrict in,
                         const int8_t *restrict weights, const int8_t *restrict scales, int width,
                         int height) {
  for (int y = 0; y < height - 2; y++)
    for (int x = 0; x < width - 2; x++)
      for (int c = 0; c < CHANNELS; c++) {
        int shift = 8 + (scales[c] & 3), sum = 1 << (shift - 1);
        for (int k = 0; k < 9; k++)
          sum += in[((y + k / 3) * width + x + k % 3) * CHANNELS + c] * weights[k * CHANNELS + c];
        *out++ = (int8_t)clamp(sum >> shift, INT8_MIN, INT8_MAX);
      }
}
#endif

void run(void) { depthwise3x3(OUT, IN0, IN1, IN2, N / 32, 4); }
