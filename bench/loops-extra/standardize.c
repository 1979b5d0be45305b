#include "bench.h"

KERNEL void standardize(float *restrict out, const uint8_t *in, int n, float mean, float scale) {
  for (int i = 0; i < n; i++) {
    float v = ((float)in[i] - mean) * scale;
    out[i] = v > 0 ? v : 0.125f * v;
  }
}
void run(void) { standardize(OUT, IN0, N, (float)(N >> 5), 0.015625f); }
