#include "bench.h"

static inline uint32_t rotl(uint32_t v, int by) { return v << by | v >> (32 - by); }
#define QUARTER(a, b, c, d)                                                                        \
  (x[a] += x[b], x[d] = rotl(x[d] ^ x[a], 16), x[c] += x[d], x[b] = rotl(x[b] ^ x[c], 12),         \
   x[a] += x[b], x[d] = rotl(x[d] ^ x[a], 8), x[c] += x[d], x[b] = rotl(x[b] ^ x[c], 7))

KERNEL void chacha(uint32_t *restrict out, const uint32_t *in, int double_rounds) {
  uint32_t x[16];
  for (int i = 0; i < 16; i++)
    x[i] = in[i];
  for (int r = 0; r < double_rounds; r++) {
    QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
    QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
  }
  for (int i = 0; i < 16; i++)
    out[i] = x[i] + in[i];
}
void run(void) { chacha(OUT, IN0, (N >> 7) + 9); }
