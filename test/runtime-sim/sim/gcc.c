// An independent check of the scalar core: GCC's code (call0, l32r, libgcc), linked by GNU ld.
// RUN: clang-22 -O1 -funsigned-char %s -o %t.host && %t.host > %t.expected
// DEFINE: %{check} = xtensa-lx106-elf-gcc -w -ffreestanding -nostdlib -I %root \
// DEFINE:   -Wl,--no-relax,-z,noexecstack -T %S/Inputs/gcc.ld %s -lgcc -o %t
// RUN: %{check} -O0 && %sim %t | diff %t.expected -
// RUN: %{check} -O2 && %sim %t | diff %t.expected -
// RUN: %{check} -Os && %sim %t | diff %t.expected -

#include <stdint.h>

#ifdef __XTENSA__
#include "runtime-sim/simcall.h"

static void simcall(int number, int first, const void *second, int third) {
  register int a2 __asm__("a2") = number, a3 __asm__("a3") = first, a5 __asm__("a5") = third;
  register const void *a4 __asm__("a4") = second;
  __asm__ volatile("simcall" : "+r"(a2), "+r"(a3) : "r"(a4), "r"(a5) : "memory");
}
#define write(file, bytes, size) simcall(Q7_SIMCALL_WRITE, file, bytes, size)

int main(void);
void _start(void) { simcall(Q7_SIMCALL_EXIT, main(), 0, 0); }
#else
#include <unistd.h>
#endif

static uint32_t state = 1;
static uint32_t draw_random_word(void) {
  state ^= state << 13, state ^= state >> 17, state ^= state << 5;
  return (uint32_t)((int32_t)state >> (state >> 8 & 31));
}

/* Debian's libgcc for this core has no division. */
static uint64_t divide(uint64_t rest, uint32_t divisor) {
  uint64_t quotient = 0;
  for (int bit = 63; bit >= 0; bit--)
    if (rest >> bit >= divisor) {
      rest -= (uint64_t)divisor << bit;
      quotient |= 1ULL << bit;
    }
  return quotient + rest;
}

static uint32_t fibonacci(uint32_t n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

enum { KINDS = 10 };
static uint64_t compute(unsigned kind, uint32_t a, uint32_t b) {
  static volatile int16_t half;
  static volatile int8_t byte;
  uint64_t wide = (uint64_t)a << 32 | b;
  int32_t x = (int32_t)a, y = (int32_t)b;
  switch (kind) {
  case 0:
    return (uint32_t)(a * b + a * 9 - b * 4);
  case 1:
    return divide(wide, b | 1);
  case 2:
    return (uint64_t)(x < y ? x : y) + (a > b ? a : b);
  case 3:
    return wide << (b & 63) ^ wide >> (a & 63) ^ (uint64_t)((int64_t)wide >> (b >> 6 & 63));
  case 4:
    return wide + ((uint64_t)b << 32 | a) - ((int64_t)wide < y);
  case 5:
    return (x < y) | (a < b) << 1 | (x >= 32) << 2 | (a < 256) << 3 | !(a & b) << 4 | (x < 0) << 5;
  case 6:
    half = (int16_t)a, byte = (int8_t)b;
    return half * (int16_t)b + byte + (uint16_t)half * (uint32_t)(uint16_t)b;
  case 7:
    return __builtin_clz(a | 1) + __builtin_popcount(b) + (uint64_t)__builtin_bswap32(a);
  case 8:
    return a >> (b & 31) & 1 ? a << 7 | a >> 25 : x < 0 ? -a : a;
  default:
    return fibonacci(a & 7);
  }
}

int main(void) {
  for (unsigned kind = 0; kind < KINDS; kind++) {
    uint64_t hash = 0;
    for (int i = 0; i < 2000; i++) {
      uint32_t a = draw_random_word();
      hash = (hash << 7 | hash >> 57) + compute(kind, a, draw_random_word());
    }
    char line[17];
    for (int i = 0; i < 16; i++)
      line[i] = "0123456789abcdef"[hash >> 4 * i & 15];
    line[16] = '\n';
    (void)write(1, line, sizeof line);
  }
  return 0;
}
