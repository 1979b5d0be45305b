#include "bench.h"

KERNEL void matmul(int32_t *restrict c, const int8_t *a, const int8_t *b, int rows, int columns,
                   int depth) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      int32_t sum = 0;
      for (int k = 0; k < depth; k++)
        sum += a[i * depth + k] * b[k * columns + j];
      c[i * columns + j] = sum;
    }
}
void run(void) { matmul(OUT, IN0, IN1, 4, (N >> 6) + 34, N >> 7); }
