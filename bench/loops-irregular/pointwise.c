#include "bench.h"

/* A 1x1 convolution: many short dot products. */
KERNEL void pointwise(int8_t *restrict out, const int8_t *in, const int8_t *weights,
                      const int32_t *bias, int pixels, int depth, int filters) {
  for (int p = 0; p < pixels; p++)
    for (int f = 0; f < filters; f++) {
      int sum = bias[f] >> 12;
      for (int c = 0; c < depth; c++)
        sum += (in[p * depth + c] + 3) * weights[f * depth + c];
      out[p * filters + f] = (int8_t)clamp(sum >> 9, -128, 127);
    }
}
void run(void) { pointwise(OUT, IN0, IN1, IN2, 15 + N % 2, 63 + N % 2, 31 + N % 2); }
