// Frames of megabytes: offsets that no instruction can encode, reached while every register holds
// a live pointer, with over-aligned locals, a variable-length array and arguments on the stack.
// RUN: %same_as_host

#include <stdint.h>
#include <stdio.h>

typedef int32_t vector __attribute__((vector_size(64), aligned(64)));

#define EACH(X)                                                                                    \
  X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17)
#define PARAMETER(n) , volatile int *p##n
#define ARGUMENT(n) , &cells[n]
#define TOUCH(n)                                                                                   \
  far[n * 50021] = *p##n + near[n], bytes[n * 4099 + 1] = (char)(n * round), *p##n += round;
#define SUM(n) sum = sum * 31 + far[n * 50021] + bytes[n * 4099 + 1] + *p##n;

static __attribute__((noinline)) void escape(volatile void *object) {
  __asm__ volatile("" ::"r"(object) : "memory");
}

#define FRAME(name, words)                                                                         \
  static __attribute__((noinline)) unsigned name(int count EACH(PARAMETER)) {                      \
    vector low = {1, 2, 3};                                                                        \
    volatile int far[18 * 50021], near[words];                                                     \
    _Alignas(256) volatile char bytes[18 * 4099];                                                  \
    vector high = {4, 5, 6};                                                                       \
    unsigned sum = (uintptr_t)bytes % 256;                                                         \
    for (int i = 0; i < 18; i++)                                                                   \
      near[i] = i;                                                                                 \
    for (int round = 0; round < count; round++) {                                                  \
      EACH(TOUCH)                                                                                  \
      escape(&low), escape(&high);                                                                 \
      low += high;                                                                                 \
      EACH(SUM)                                                                                    \
    }                                                                                              \
    return sum + low[2];                                                                           \
  }

FRAME(fixed, 18)
FRAME(variable, count + 9000)

/* Each size sits at the edge of what entry, addi, addmi or a load's offset reaches. */
#define EDGE(size)                                                                                 \
  static __attribute__((noinline)) int edge##size(int a, int b, int c, int d, int e, int f,        \
                                                  int g) {                                         \
    volatile short halves[(size) / 2];                                                             \
    volatile char last = (char)g;                                                                  \
    halves[0] = (short)(a + b + c), halves[(size) / 2 - 1] = (short)(d - e - f);                   \
    escape(halves);                                                                                \
    return halves[0] * halves[(size) / 2 - 1] + last + g;                                          \
  }
#define SIZES(X) X(96) X(128) X(256) X(512) X(992) X(1024) X(32704) X(32728) X(32768) X(65536)
SIZES(EDGE)
#define CALL_EDGE(size)                                                                            \
  printf("%d\n", edge##size(one, 2 * one, 3 * one, 4 * one, 5 * one, 6 * one, size * one));

static volatile int one = 1, *volatile base;

int main(void) {
  static int storage[18] = {5, 4, 3, 2, 1};
  base = storage;
  volatile int *cells = base;
  printf("%u\n", fixed(3 * one EACH(ARGUMENT)));
  printf("%u\n", variable(3 * one EACH(ARGUMENT)));
  SIZES(CALL_EDGE)
}
