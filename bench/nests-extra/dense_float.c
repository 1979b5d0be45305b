#include "bench.h"

/* Converts the random input words to small finite floats, on the first call only. */
static void convert_inputs(void) {
  static int is_converted;
  if (is_converted++)
    return;
  enum { COUNT = BUFFER_BYTES / 4 };
  for (int i = 0; i < COUNT; i++) {
    ((float *)IN0)[i] = (float)((const int8_t *)IN2)[i] / 16;
    ((float *)IN1)[i] = (float)((const int8_t *)IN2)[i + COUNT] / 16;
  }
}

/* A fully connected layer with one weight row for each output, and a ReLU. The sums keep their
 * order. */
KERNEL void apply_dense(float *restrict out, const float *in, const float *weights,
                        const float *bias, int batches, int outputs, int depth) {
  for (int b = 0; b < batches; b++)
    for (int o = 0; o < outputs; o++) {
      float sum = bias[o];
      for (int k = 0; k < depth; k++)
        sum += in[b * depth + k] * weights[o * depth + k];
      out[b * outputs + o] = sum > 0 ? sum : 0;
    }
}
void run(void) {
  convert_inputs(), apply_dense(OUT, IN0, IN1, (float *)IN0 + 8000, 32 * ONE, 64 * ONE, 96 * ONE);
}
