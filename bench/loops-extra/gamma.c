#include "bench.h"

KERNEL void apply_curve(uint8_t *restrict out, const uint8_t *in, const uint8_t *curve, int n) {
  for (int i = 0; i < n; i++)
    out[i] = curve[in[i]];
}
void run(void) { apply_curve(OUT, IN0, IN1, N); }
