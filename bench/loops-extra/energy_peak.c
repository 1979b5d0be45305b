#include "bench.h"

KERNEL void energy_peak(int64_t *restrict out, const int16_t *in, int n) {
  int64_t energy = 0;
  int peak = -1, where = 0;
  for (int i = 0; i < n; i++) {
    int level = in[i] < 0 ? -in[i] : in[i];
    energy += in[i] * in[i];
    if (level > peak)
      peak = level, where = i;
  }
  out[0] = energy, out[1] = peak, out[2] = where;
}
void run(void) { energy_peak(OUT, IN0, N); }
