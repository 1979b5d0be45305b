#include "bench.h"

KERNEL void overlay(uint8_t *restrict canvas, const uint8_t *sprite, int n, int key) {
  for (int i = 0; i < n; i++)
    if (sprite[i] > key)
      canvas[i] = sprite[i];
}
void run(void) { overlay(OUT, IN0, N, N >> 5); }
