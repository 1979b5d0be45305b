/* The step that 64-bit and floating-point division share. */
#ifndef Q7_RUNTIME_SIM_LIBC_HELPERS_DIVIDE_H
#define Q7_RUNTIME_SIM_LIBC_HELPERS_DIVIDE_H

#include <stdint.h>

/* The next 16 bits of a quotient. *rest is below divisor, whose top bit is set. */
static inline uint32_t divide_digit(uint32_t *rest, uint32_t next_digit, uint32_t divisor) {
  /* Dividing by the top half of the divisor overshoots by at most 2. */
  uint32_t digit = *rest / (divisor >> 16);
  int64_t left = (int64_t)(((uint64_t)*rest << 16 | next_digit) - (uint64_t)digit * divisor);
  for (; left < 0; left += divisor) {
    --digit;
    __asm__("" : "+r"(digit)); /* or the optimizer turns the loop into a division */
  }
  *rest = left;
  return digit;
}

/* dividend / divisor, where the divisor's top bit is set and the quotient fits 32 bits. */
static inline uint32_t divide_64_by_32(uint64_t dividend, uint32_t divisor) {
  uint32_t rest = dividend >> 32, low = dividend;
  uint32_t high_digit = divide_digit(&rest, low >> 16, divisor);
  return high_digit << 16 | divide_digit(&rest, low & 0xffff, divisor);
}

#endif
