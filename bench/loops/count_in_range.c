#include "bench.h"

KERNEL int count_in_range(const uint8_t *in, int n, uint8_t low, uint8_t high) {
  int count = 0;
  for (int i = 0; i < n; i++)
    count += in[i] >= low && in[i] <= high;
  return count;
}
void run(void) { *(int *)OUT = count_in_range(IN0, N, (uint8_t)((N >> 7) + 9), (uint8_t)N); }
