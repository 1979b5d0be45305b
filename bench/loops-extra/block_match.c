#include "bench.h"

KERNEL void block_match(uint32_t *restrict costs, const uint8_t *block, const uint8_t *frame,
                        int stride, int shifts) {
  for (int s = 0; s < shifts; s++) {
    uint32_t cost = 0;
    for (int y = 0; y < 16; y++)
      for (int x = 0; x < 16; x++) {
        int difference = block[y * stride + x] - frame[(y + s) * stride + x];
        cost += difference < 0 ? -difference : difference;
      }
    costs[s] = cost;
  }
}
void run(void) { block_match(OUT, IN0, IN1, N >> 4, N >> 8); }
