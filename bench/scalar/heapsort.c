#include "bench.h"

static void sift(int32_t *heap, int root, int size) {
  int32_t value = heap[root];
  for (int child; (child = 2 * root + 1) < size; root = child) {
    if (child + 1 < size && heap[child + 1] > heap[child])
      child++;
    if (heap[child] <= value)
      break;
    heap[root] = heap[child];
  }
  heap[root] = value;
}
KERNEL void sort(int32_t *restrict out, const int32_t *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] >> 1;
  for (int i = n / 2 - 1; i >= 0; i--)
    sift(out, i, n);
  while (--n > 0) {
    int32_t top = out[0];
    out[0] = out[n], out[n] = top;
    sift(out, 0, n);
  }
}
void run(void) { sort(OUT, IN0, (N >> 3) - 100); }
