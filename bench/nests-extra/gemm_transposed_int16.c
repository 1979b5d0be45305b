#include "bench.h"

/* c = a * transpose(b) in fixed point, with pointers instead of indices. */
KERNEL void multiply(int16_t *c, const int16_t *a, const int16_t *b, unsigned rows,
                     unsigned columns, unsigned depth) {
  for (unsigned i = 0; i < rows; i++, a += depth) {
    const int16_t *right = b;
    for (unsigned j = 0; j < columns; j++) {
      const int16_t *left = a;
      uint32_t sum = 0;
      for (unsigned k = depth; k > 0; k--)
        sum += *left++ * *right++;
      *c++ = (int32_t)sum >> 16;
    }
  }
}
void run(void) { multiply(OUT, IN0, IN1, 64 * ONE, 64 * ONE, 96 * ONE); }
