#include "bench.h"

KERNEL void hex(char *restrict out, const uint8_t *in, int n) {
  static const char digits[] = "0123456789abcdef";
  for (int i = 0; i < n; i++) {
    out[2 * i] = digits[in[i] >> 4];
    out[2 * i + 1] = digits[in[i] & 15];
  }
}
void run(void) { hex(OUT, IN0, N); }
