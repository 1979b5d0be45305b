#include "bench.h"

KERNEL void blur(uint8_t *restrict out, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) {
    int left = i > 0 ? i - 1 : 0, right = i < n - 1 ? i + 1 : n - 1;
    out[i] = (uint8_t)((in[left] + 2 * in[i] + in[right] + 2) >> 2);
  }
}
void run(void) { blur(OUT, IN0, N); }
