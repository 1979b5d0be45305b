#include "bench.h"

KERNEL void edit_distance(int32_t *restrict row, const uint8_t *a, const uint8_t *b, int n) {
  for (int j = 0; j <= n; j++)
    row[j] = j;
  for (int i = 1; i <= n; i++) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= n; j++) {
      int best = diagonal + ((a[i - 1] & 3) != (b[j - 1] & 3));
      diagonal = row[j];
      if (diagonal + 1 < best)
        best = diagonal + 1;
      if (row[j - 1] + 1 < best)
        best = row[j - 1] + 1;
      row[j] = best;
    }
  }
}
void run(void) { edit_distance(OUT, IN0, IN1, N >> 6); }
