#include "bench.h"

KERNEL void transpose(int16_t *restrict out, const int16_t *in, int rows, int columns) {
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      out[x * rows + y] = in[y * columns + x];
}
void run(void) { transpose(OUT, IN0, 128 * ONE, 128 * ONE); }
