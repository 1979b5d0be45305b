#include "bench.h"

typedef struct {
  int16_t re, im;
} complex16;

KERNEL void complex_multiply(complex16 *restrict out, const complex16 *a, const complex16 *b,
                             int n) {
  for (int i = 0; i < n; i++) {
    int64_t re = (int64_t)a[i].re * b[i].re - (int64_t)a[i].im * b[i].im;
    int64_t im = (int64_t)a[i].re * b[i].im + (int64_t)a[i].im * b[i].re;
    out[i].re = (int16_t)clamp((int)((re + 16384) >> 15), -32768, 32767);
    out[i].im = (int16_t)clamp((int)((im + 16384) >> 15), -32768, 32767);
  }
}
void run(void) { complex_multiply(OUT, IN0, IN1, N); }
