#include "bench.h"

KERNEL void matmul(int32_t *restrict c, const int8_t *a, const int8_t *b, int rows, int depth,
                   int columns) {
  for (int i = 0; i < rows * columns; i++)
    c[i] = 0;
  for (int i = 0; i < rows; i++)
    for (int k = 0; k < depth; k++)
      for (int j = 0; j < columns; j++)
        c[i * columns + j] += a[i * depth + k] * b[k * columns + j];
}
void run(void) { matmul(OUT, IN0, IN1, 8 + N % 2, 31 + N % 2, 127 + N % 2); }
