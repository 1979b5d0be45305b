// Loop bounds at the ends of their types, where a computed trip count can wrap.
// RUN: %same_as_host

#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#define KERNEL static __attribute__((noinline)) unsigned

static volatile unsigned sink;
static volatile int zero;

#define LOOP(name, type, condition, step)                                                          \
  KERNEL name(type first, type last) {                                                             \
    unsigned sum = 0;                                                                              \
    for (type i = first; condition; i += (step))                                                   \
      sink = sum = sum * 3 + (unsigned)i;                                                          \
    return sum;                                                                                    \
  }

LOOP(below, int, i < last, 1)
LOOP(up_to, int, i <= last, 1)
LOOP(down_to, int, i >= last, -1)
LOOP(long_steps, int, i < last, 1 << 28)
LOOP(wrapping, unsigned, i != last, 1)
LOOP(wide, int64_t, i < last, 1)

/* The count does not fit an int, or even 32 bits, but the loop is left early. */
KERNEL search(const volatile char *text, uint64_t count) {
  for (uint64_t i = 0; i < count; i++)
    if (!text[i])
      return i;
  return 99;
}

int main(void) {
  for (int n = zero; n < 6; n++) {
    printf("%u %u %u", below(INT_MAX - n, INT_MAX), below(INT_MAX, INT_MIN + n),
           below(1, INT_MIN + zero));
    printf(" %u %u", up_to(INT_MAX - 3, INT_MAX - 1 - n), down_to(INT_MIN + 3, INT_MIN + 1 + n));
    printf(" %u %u", long_steps(INT_MIN + n, INT_MAX - (1 << 28) - n), wrapping(UINT_MAX - n, n));
    printf(" %u %u\n", wide(UINT_MAX - 2LL - zero, UINT_MAX + (int64_t)n),
           search("abc" + n % 3, (1ULL << (31 + n % 2)) + n / 2));
  }
}
