#include "bench.h"
#include <limits.h>

/* Full search of a 16x16 block; a candidate is abandoned after the row in which it exceeds the
 * best. */
KERNEL int find_best_match(const uint8_t *block, const uint8_t *area, int pitch, int range) {
  int best = INT_MAX, best_index = 0;
  for (int dy = 0; dy < range; dy++)
    for (int dx = 0; dx < range; dx++) {
      int sum = 0;
      for (int y = 0; y < 16 && sum < best; y++)
        for (int x = 0; x < 16; x++)
          sum += __builtin_abs(block[y * pitch + x] - area[(dy + y) * pitch + dx + x]);
      if (sum < best)
        best = sum, best_index = dy * range + dx;
    }
  return best_index;
}
void run(void) { *(int *)OUT = find_best_match(IN0, IN1, 160 * ONE, 32 * ONE); }
