// Jump tables, computed goto, deep recursion, and branches and loops beyond every short reach.
// RUN: %same_as_host -O0 -O2 "-Os -mlongcalls"

#include <stdio.h>

#define TIMES4(x) x x x x
#define TIMES64(x) TIMES4(TIMES4(TIMES4(x)))
#ifdef __xtensa__
#define PADDING(bytes) __asm__ volatile("j 1f\n .space " #bytes "\n1:")
#else
#define PADDING(bytes)
#endif

static volatile unsigned sink;

static __attribute__((noinline)) unsigned far_branches(unsigned n) {
  for (unsigned i = 0; i < n; i++) {
    if (i & 1) {
      PADDING(300);
      sink += 1;
    }
  }
  for (unsigned i = 0; i < n; i++) {
    if (i != sink % 3) {
      PADDING(40000);
      sink += 2;
    }
  }
  for (unsigned i = 0; i < n; i++) {
    if (i & 2) {
      PADDING(75000);
      PADDING(75000);
      sink += 3;
    }
  }
  for (unsigned i = 0; i < n; i++) {
    TIMES64(sink = sink * 3 + i;)
  }
  return sink;
}

static __attribute__((noinline)) unsigned table(unsigned key) {
  switch (key) {
  case 3:
    sink += 5;
    __attribute__((fallthrough));
  case 4:
    return sink * 3;
  case 5:
    return sink >> 1;
  case 7:
    return sink ^ 9;
  case 8 ... 10:
    return sink - key;
  case 11:
    return ~sink;
  default:
    return 0;
  }
}

static __attribute__((noinline)) unsigned interpret(const char *code) {
  static const void *const handlers[] = {&&stop, &&add, &&twice};
  unsigned value = 0;
  goto *handlers[*code++ & 3];
add:
  value += 3;
  goto *handlers[*code++ & 3];
twice:
  value *= 2;
  goto *handlers[*code++ & 3];
stop:
  return value;
}

static __attribute__((noinline)) unsigned deep(unsigned depth, unsigned a, unsigned b) {
  volatile char scratch[depth % 50 + 1];
  scratch[depth % 50] = (char)a;
  return depth ? deep(depth - 1, b, a + b) * a ^ (b + scratch[depth % 50]) : 1;
}

int main(void) {
  printf("%u\n", far_branches(sink + 5));
  for (unsigned key = 0; key < 13; key++)
    printf("%u ", table(key));
  printf("%u %u\n", interpret("12212"), deep(20000, 1, sink));
}
