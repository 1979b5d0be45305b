/* 64-bit division, on the 32-bit divider. */
#include "runtime-sim/libc/helpers/divide.h"

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
  uint32_t high = dividend >> 32, divisor_high = divisor >> 32, divisor_low = divisor;
  if (divisor_high == 0) {
    if (high == 0)
      return (uint32_t)dividend / divisor_low;
    uint32_t high_quotient = high / divisor_low;
    uint64_t rest = dividend - ((uint64_t)(high_quotient * divisor_low) << 32);
    int shift = __builtin_clz(divisor_low);
    return (uint64_t)high_quotient << 32 | divide_64_by_32(rest << shift, divisor_low << shift);
  }
  if (dividend < divisor)
    return 0;
  /* The divisor's top 32 bits give the quotient or one more. */
  int shift = __builtin_clz(divisor_high);
  uint32_t quotient = (divide_64_by_32(dividend >> 1, divisor << shift >> 32) >> (31 - shift)) - 1;
  return (uint64_t)quotient + (dividend - quotient * divisor >= divisor);
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
  return dividend - __udivdi3(dividend, divisor) * divisor;
}

static uint64_t get_magnitude(int64_t value) {
  return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

int64_t __divdi3(int64_t dividend, int64_t divisor) {
  uint64_t quotient = __udivdi3(get_magnitude(dividend), get_magnitude(divisor));
  return (dividend ^ divisor) < 0 ? -quotient : quotient;
}

int64_t __moddi3(int64_t dividend, int64_t divisor) {
  return dividend - (uint64_t)__divdi3(dividend, divisor) * divisor;
}
