#include "bench.h"

KERNEL void gemv(int32_t *restrict out, const int8_t *weights, const uint8_t *in, int rows,
                 int columns) {
  for (int r = 0; r < rows; r++) {
    int32_t sum = 0;
    for (int c = 0; c < columns; c++)
      sum += weights[r * columns + c] * in[c];
    out[r] = sum;
  }
}
void run(void) { gemv(OUT, IN0, IN1, (N >> 9) + 3, N >> 2); }
