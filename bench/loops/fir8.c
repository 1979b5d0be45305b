#include "bench.h"

KERNEL void fir8(int16_t *restrict out, const int16_t *in, const int16_t *taps, int n) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int t = 0; t < 8; t++)
      sum += in[i + t] * (taps[t] >> 3);
    out[i] = (int16_t)clamp((sum + 8192) >> 14, -32768, 32767);
  }
}
void run(void) { fir8(OUT, IN0, IN1, N); }
