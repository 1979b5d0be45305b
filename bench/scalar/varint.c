#include "bench.h"

KERNEL int encode(uint8_t *restrict out, const uint32_t *in, int n) {
  uint8_t *start = out;
  for (int i = 0; i < n; i++) {
    uint32_t v = in[i] >> (in[i] & 31);
    for (; v >= 128; v >>= 7)
      *out++ = (uint8_t)(v | 128);
    *out++ = (uint8_t)v;
  }
  return (int)(out - start);
}
void run(void) { *(int *)OUT = encode((uint8_t *)OUT + 4, IN0, N >> 1); }
