#include "bench.h"

KERNEL uint32_t crc32(const uint8_t *in, int n, const uint32_t *table) {
  uint32_t crc = ~0u;
  for (int i = 0; i < n; i++)
    crc = table[(crc ^ in[i]) & 255] ^ (crc >> 8);
  return ~crc;
}
void run(void) { *(uint32_t *)OUT = crc32(IN0, N, IN1); }
