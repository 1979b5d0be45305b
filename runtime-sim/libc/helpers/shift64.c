/* 64-bit shifts, which LLVM calls for when it optimizes for size. */
#include <stdint.h>

static uint64_t join_words(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

uint64_t __ashldi3(uint64_t value, int count) {
  uint32_t low = value;
  if (count & 32)
    return join_words(low << (count & 31), 0);
  return join_words(__builtin_elementwise_fshl((uint32_t)(value >> 32), low, (uint32_t)count),
                    low << count);
}

uint64_t __lshrdi3(uint64_t value, int count) {
  uint32_t high = value >> 32;
  if (count & 32)
    return high >> (count & 31);
  return join_words(high >> count,
                    __builtin_elementwise_fshr(high, (uint32_t)value, (uint32_t)count));
}

int64_t __ashrdi3(int64_t value, int count) {
  uint64_t sign = value >> 63;
  return __lshrdi3(value ^ sign, count) ^ sign;
}
