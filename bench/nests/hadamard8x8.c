#include "bench.h"

static inline void transform8(int16_t *out, int out_step, const int16_t *in, int in_step) {
  int a0 = in[0] + in[in_step], a1 = in[0] - in[in_step];
  int a2 = in[2 * in_step] + in[3 * in_step], a3 = in[2 * in_step] - in[3 * in_step];
  int a4 = in[4 * in_step] + in[5 * in_step], a5 = in[4 * in_step] - in[5 * in_step];
  int a6 = in[6 * in_step] + in[7 * in_step], a7 = in[6 * in_step] - in[7 * in_step];
  int b0 = a0 + a2, b1 = a1 + a3, b2 = a0 - a2, b3 = a1 - a3, b4 = a4 + a6, b5 = a5 + a7,
      b6 = a4 - a6, b7 = a5 - a7;
  out[0] = b0 + b4, out[out_step] = b1 + b5, out[2 * out_step] = b2 + b6,
  out[3 * out_step] = b3 + b7;
  out[4 * out_step] = b0 - b4, out[5 * out_step] = b1 - b5, out[6 * out_step] = b2 - b6,
          out[7 * out_step] = b3 - b7;
}
KERNEL void transform_blocks(int16_t *restrict out, const int16_t *in, int block_count) {
  for (int block = 0; block < block_count; block++, in += 64, out += 64) {
    int16_t rows[64];
    for (int y = 0; y < 8; y++)
      transform8(rows + 8 * y, 1, in + 8 * y, 1);
    for (int x = 0; x < 8; x++)
      transform8(out + x, 8, rows + x, 8);
  }
}
void run(void) { transform_blocks(OUT, IN0, 128 * ONE); }
