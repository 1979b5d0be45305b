#include "bench.h"

/* Converts the random input words to small finite floats, on the first call only. */
static void convert_inputs(void) {
  static int is_converted;
  if (is_converted++)
    return;
  for (int i = 0; i < BUFFER_BYTES / 4; i++) {
    ((float *)IN0)[i] = (float)(((const uint8_t *)IN2)[i] - 128) / 16;
    /* NOLINTNEXTLINE(bugprone-integer-division): the quotient is an index. */
    ((float *)IN1)[i] = (float)(((const uint8_t *)IN2)[i + BUFFER_BYTES / 4] - 128) / 16;
  }
}

KERNEL void gemm(float *restrict c, const float *a, const float *b, int size) {
  for (int i = 0; i < size; i++)
    for (int j = 0; j < size; j++) {
      float sum = 0;
      for (int k = 0; k < size; k++)
        sum += a[i * size + k] * b[k * size + j];
      c[i * size + j] = sum;
    }
}
void run(void) { convert_inputs(), gemm(OUT, IN0, IN1, 64 * ONE); }
