#include "bench.h"

KERNEL void absdiff(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, int n) {
  for (int i = 0; i < n; i++)
    out[i] = a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
}
void run(void) { absdiff(OUT, IN0, IN1, N); }
