// Loops whose counts ScalarEvolution leaves open run as often as on the host.
// RUN: %same_as_host -O2 -Os

#include <limits.h>
#include <stdio.h>

#define LOOP __attribute__((noinline)) static unsigned

LOOP whole_blocks(unsigned first, unsigned n) {
  unsigned hash = 1;
  for (unsigned i = first; i + 32 <= n; i += 32)
    hash = hash * 33 ^ i;
  return hash;
}

LOOP any_step(int first, int n, int step) {
  unsigned hash = 1;
  for (int i = first; i < n; i += step)
    hash = hash * 33 ^ (unsigned)i;
  return hash;
}

LOOP at_least_once(int i, int n, int step) {
  unsigned hash = 1;
  do
    hash = hash * 33 ^ (unsigned)i;
  while ((i += step) < n);
  return hash;
}

int main(void) {
  for (volatile int n = 0; n < 200; n += 7) {
    printf("%x %x", whole_blocks(n % 5, n), whole_blocks(UINT_MAX - 300, UINT_MAX - 40 - n));
    for (volatile int step = 1; step < 70; step += 17)
      printf(" %x %x %x %x", any_step(-20, n, step),
             any_step(INT_MAX - 300, INT_MAX - 70 - n, step),
             any_step(INT_MIN + n, INT_MAX / 2, step << 23), at_least_once(n, -100, -step / 2));
    puts("");
  }
}
