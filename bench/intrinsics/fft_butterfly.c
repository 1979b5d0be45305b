/* One radix-2 pass, a + wb and a - wb, on Q15 data with separate real and imaginary parts. A result
   that does not fit is halved, both parts together, and its bit is set in a bitmap. */
#include "bench.h"

enum { HALF = 3840 };
typedef struct {
  int16_t re[HALF], im[HALF];
} Signal;

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

#define AT(array, i) (*(xb_vecNx16 *)&(array)[i])

/* Halves the part that fitted wherever the other one did not. */
static inline void put(Signal *out, uint32_t *halved, int i, xb_vecNx16 re, vboolN re_over,
                       xb_vecNx16 im, vboolN im_over) {
  AT(out->re, i) = IVP_MOVNX16T(IVP_SRAINX16(re, 1), re, IVP_ANDNOTBN(im_over, re_over));
  AT(out->im, i) = IVP_MOVNX16T(IVP_SRAINX16(im, 1), im, IVP_ANDNOTBN(re_over, im_over));
  *(vboolN *)&halved[i / 32] = IVP_ORBN(re_over, im_over);
}

KERNEL void fft_butterfly(Signal *restrict out, uint32_t *restrict halved, const Signal *restrict a,
                          const Signal *restrict b, const Signal *restrict w, int n) {
  for (int i = 0; i < n; i += 32) {
    xb_vecNx16 ar = AT(a->re, i), ai = AT(a->im, i), br = AT(b->re, i), bi = AT(b->im, i);
    xb_vecNx16 wr = AT(w->re, i), wi = AT(w->im, i), re, im;
    xb_vecNx48 real = IVP_MULNX16(br, wr), imaginary = IVP_MULNX16(br, wi);
    IVP_MULSNX16(real, bi, wi);
    IVP_MULANX16(imaginary, bi, wr);
    xb_vecNx16 tr = IVP_PACKVRNX48(real, 15), ti = IVP_PACKVRNX48(imaginary, 15);
    vboolN re_over, im_over;
    IVP_BADDNORMNX16(re_over, re, ar, tr);
    IVP_BADDNORMNX16(im_over, im, ai, ti);
    put(out, halved, i, re, re_over, im, im_over);
    IVP_BSUBNORMNX16(re_over, re, ar, tr);
    IVP_BSUBNORMNX16(im_over, im, ai, ti);
    put(out + 1, halved + HALF / 32, i, re, re_over, im, im_over);
  }
}
#else
static int q15(int64_t product) {
  return clamp((int)((product + 16384) >> 15), INT16_MIN, INT16_MAX);
}

static void put(Signal *out, uint32_t *halved, int i, int re, int im) {
  uint32_t over = re < INT16_MIN || re > INT16_MAX || im < INT16_MIN || im > INT16_MAX;
  out->re[i] = (int16_t)(re >> over);
  out->im[i] = (int16_t)(im >> over);
  halved[i / 32] = (i % 32 ? halved[i / 32] : 0) | over << i % 32;
}

KERNEL void fft_butterfly(Signal *restrict out, uint32_t *restrict halved, const Signal *restrict a,
                          const Signal *restrict b, const Signal *restrict w, int n) {
  for (int i = 0; i < n; i++) {
    int64_t br = b->re[i], bi = b->im[i];
    int tr = q15(br * w->re[i] - bi * w->im[i]), ti = q15(br * w->im[i] + bi * w->re[i]);
    put(out, halved, i, a->re[i] + tr, a->im[i] + ti);
    put(out + 1, halved + HALF / 32, i, a->re[i] - tr, a->im[i] - ti);
  }
}
#endif

void run(void) {
  fft_butterfly(OUT, (uint32_t *)((Signal *)OUT + 2), IN0, IN1, IN2, N / 256 * 256);
}
