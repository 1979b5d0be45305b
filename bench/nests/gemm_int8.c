#include "bench.h"

KERNEL void gemm(int8_t *restrict c, const int8_t *a, const int8_t *b, int rows, int columns,
                 int depth, int shift) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      int sum = 0;
      for (int k = 0; k < depth; k++)
        sum += a[i * depth + k] * b[k * columns + j];
      c[i * columns + j] = clamp((sum + (1 << (shift - 1))) >> shift, -128, 127);
    }
}
void run(void) { gemm(OUT, IN0, IN1, 64 * ONE, 128 * ONE, 128 * ONE, 10 * ONE); }
