#include "bench.h"

KERNEL int hamming(const uint64_t *a, const uint64_t *b, int n) {
  int distance = 0;
  for (int i = 0; i < n; i++)
    distance += __builtin_popcountll(a[i] ^ b[i]);
  return distance;
}
void run(void) { *(int *)OUT = hamming(IN0, IN1, N); }
