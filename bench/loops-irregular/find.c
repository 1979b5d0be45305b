#include "bench.h"

KERNEL int find(const int16_t *samples, int n, int16_t wanted) {
  for (int i = 0; i < n; i++)
    if (samples[i] == wanted)
      return i;
  return -1;
}
void run(void) { *(int *)OUT = find(IN0, N, ((int16_t *)IN0)[N - 7]); }
