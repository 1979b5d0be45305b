#include "bench.h"

KERNEL int keypoints(uint16_t *restrict places, const uint8_t *row, int n, int threshold) {
  int count = 0;
  for (int i = 1; i < n - 1; i++)
    if (row[i] > threshold && row[i] > row[i - 1] && row[i] >= row[i + 1])
      places[count++] = (uint16_t)i;
  return count;
}
void run(void) { ((int *)OUT)[8000] = keypoints(OUT, IN0, N, 200); }
