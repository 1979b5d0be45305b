#include "bench.h"

KERNEL void fir(int16_t *restrict out, const int16_t *in, const int16_t *taps, int length, int n) {
  for (int i = 0; i < n; i++) {
    int64_t sum = 0;
    for (int k = 0; k < length; k++)
      sum += (int64_t)in[i + k] * taps[k];
    out[i] = (int16_t)(sum >> 20);
  }
}
void run(void) { fir(OUT, IN0, IN1, 23 + N % 2, N); }
