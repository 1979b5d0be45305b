#include "bench.h"

/* A fully connected layer with one weight row for each output. */
KERNEL void apply_dense(int32_t *restrict out, const int8_t *in, const int8_t *weights, int batches,
                        int outputs, int depth) {
  for (int b = 0; b < batches; b++)
    for (int o = 0; o < outputs; o++) {
      int sum = 0;
      for (int k = 0; k < depth; k++)
        sum += in[b * depth + k] * weights[o * depth + k];
      out[b * outputs + o] = sum;
    }
}
void run(void) { apply_dense(OUT, IN0, IN1, 32 * ONE, 64 * ONE, 256 * ONE); }
