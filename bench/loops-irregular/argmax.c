#include "bench.h"

KERNEL int argmax(const int16_t *scores, int n) {
  int best = 0;
  for (int i = 1; i < n; i++)
    if (scores[i] > scores[best])
      best = i;
  return best;
}
void run(void) { *(int *)OUT = argmax(IN0, N); }
