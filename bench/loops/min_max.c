#include "bench.h"

KERNEL void min_max(int16_t *restrict out, const int16_t *in, int n) {
  int16_t low = INT16_MAX, high = INT16_MIN;
  for (int i = 0; i < n; i++) {
    if (in[i] < low)
      low = in[i];
    if (in[i] > high)
      high = in[i];
  }
  out[0] = low, out[1] = high;
}
void run(void) { min_max(OUT, IN0, N); }
