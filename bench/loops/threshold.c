#include "bench.h"

KERNEL void threshold(uint8_t *restrict out, const uint8_t *restrict in, int n, uint8_t level) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] > level ? 255 : 0;
}
void run(void) { threshold(OUT, IN0, N, (uint8_t)N); }
