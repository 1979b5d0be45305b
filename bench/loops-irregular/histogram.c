#include "bench.h"

KERNEL void histogram(uint32_t *restrict bins, const uint8_t *levels, int n) {
  for (int i = 0; i < 256; i++)
    bins[i] = 0;
  for (int i = 0; i < n; i++)
    bins[levels[i]]++;
}
void run(void) { histogram(OUT, IN0, N); }
