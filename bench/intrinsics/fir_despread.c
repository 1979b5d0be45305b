/* Undoes a spreading code (one sign bit a sample), filters with 8 Q15 taps and applies a Q10 fade
   kept in the top 10 bits of each envelope word. The taps' magnitudes sum to less than 1.
   The inputs are aligned and readable for 64 samples past the last output. */
#include "bench.h"

enum { TAPS = 8 };

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

static const int16_t LANES[32]
    __attribute__((aligned(64))) = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

KERNEL void fir_despread(int16_t *restrict out, const int16_t *restrict in,
                         const uint32_t *restrict code, const uint16_t *restrict envelope,
                         const int16_t *restrict taps, int n) {
  const xb_vecNx16 *src = (const xb_vecNx16 *)in, *fade = (const xb_vecNx16 *)envelope;
  const vboolN *flip = (const vboolN *)code;
  xb_vecNx16 *dst = (xb_vecNx16 *)out, slide[TAPS];
  valign store = IVP_ZALIGN();
  int pair[TAPS / 2];
  for (int t = 1; t < TAPS; t++)
    slide[t] = IVP_ADDNX16(*(const xb_vecNx16 *)LANES, t);
  for (int t = 0; t < TAPS; t += 2)
    pair[t / 2] = taps[t + 1] * 65536 + (uint16_t)taps[t];

  xb_vecNx16 now = *src++;
  IVP_NEGSNX16T(now, now, *flip++);
  for (int left = n; left > 0; left -= 32) {
    xb_vecNx16 next = *src++;
    IVP_NEGSNX16T(next, next, *flip++);
    xb_vecNx48 sum = IVP_MULPN16XR16(IVP_SELNX16(next, now, slide[1]), now, pair[0]);
    for (int t = 2; t < TAPS; t += 2)
      IVP_MULPAN16XR16(sum, IVP_SELNX16(next, now, slide[t + 1]), IVP_SELNX16(next, now, slide[t]),
                       pair[t / 2]);
    xb_vecNx48 faded = IVP_MULNX16(IVP_PACKQNX48(sum), IVP_SRLINX16(*fade++, 6));
    IVP_SAVNX16_XP(IVP_PACKPNX48(faded), store, dst, 2 * left);
    now = next;
  }
  IVP_SAPOSNX16_FP(store, dst);
}
#else
KERNEL void fir_despread(int16_t *restrict out, const int16_t *restrict in,
                         const uint32_t *restrict code, const uint16_t *restrict envelope,
                         const int16_t *restrict taps, int n) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int j = i; j < i + TAPS; j++) {
      int sign = code[j / 32] >> j % 32 & 1 ? -1 : 1;
      sum += taps[j - i] * clamp(sign * in[j], INT16_MIN, INT16_MAX);
    }
    out[i] = (int16_t)((((sum + 16384) >> 15) * (envelope[i] >> 6) + 512) >> 10);
  }
}
#endif

void run(void) {
  static const int16_t taps[TAPS] = {2210, 7315, 10480, 7120, 1175, -2260, -1490, 640};
  fir_despread((int16_t *)OUT + 1, IN0, IN1, IN2, taps, 3 * N);
}
