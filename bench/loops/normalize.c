#include "bench.h"

KERNEL void normalize(uint32_t *restrict mantissa, const uint32_t *in, const uint32_t *scale,
                      int n) {
  for (int i = 0; i < n; i++) {
    uint32_t v = (in[i] >> (scale[i] & 31)) | 1;
    int exponent = __builtin_clz(v);
    mantissa[i] = ((v << exponent) & ~31u) | (uint32_t)exponent;
  }
}
void run(void) { normalize(OUT, IN0, IN1, N); }
