/* The least that a program built by gcc-xtensa-lx106 needs on q7-sim. That compiler has no C
   library, and its libgcc leaves out what the lx106 has in ROM. */
#include "runtime-sim/simcall.h"
#include <stdarg.h>
#include <stddef.h>

int main(void);

static void make_simcall(int number, int first, const void *second, int third) {
  __asm__ volatile("mov a2, %0; mov a3, %1; mov a4, %2; mov a5, %3; simcall"
                   :
                   : "r"(number), "r"(first), "r"(second), "r"(third)
                   : "a2", "a3", "a4", "a5", "memory");
}

void _start(void) { make_simcall(Q7_SIMCALL_EXIT, main(), NULL, 0); }

static void put_character(char letter) { make_simcall(Q7_SIMCALL_WRITE, 1, &letter, 1); }

static void put_number(unsigned value, unsigned base) {
  if (value >= base)
    put_number(value / base, base);
  put_character("0123456789ABCDEF"[value % base]);
}

/* Knows %u and %X. */
int printf(const char *format, ...) {
  va_list values;
  va_start(values, format);
  for (; *format; format++)
    if (*format == '%')
      put_number(va_arg(values, unsigned), *++format == 'X' ? 16 : 10);
    else
      put_character(*format);
  va_end(values);
  return 0;
}

void *memcpy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

void *memset(void *to, int value, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)to)[i] = (char)value;
  return to;
}

uint64_t __muldi3(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  for (; b; b >>= 1, a <<= 1)
    product += b & 1 ? a : 0;
  return product;
}

uint64_t __udivmoddi4(uint64_t, uint64_t, uint64_t *);
int64_t __divmoddi4(int64_t, int64_t, int64_t *);

uint64_t __umulsidi3(uint32_t a, uint32_t b) { return __muldi3(a, b); }
uint64_t __udivdi3(uint64_t a, uint64_t b) { return __udivmoddi4(a, b, NULL); }
uint64_t __umoddi3(uint64_t a, uint64_t b) { return a - __udivdi3(a, b) * b; }
int64_t __divdi3(int64_t a, int64_t b) { return __divmoddi4(a, b, &(int64_t){0}); }

uint32_t __udivsi3(uint32_t a, uint32_t b) {
  uint32_t quotient = 0;
  for (int bit = 31; bit >= 0; bit--)
    if (a >> bit >= b)
      a -= b << bit, quotient |= 1U << bit;
  return quotient;
}

uint32_t __umodsi3(uint32_t a, uint32_t b) { return a - __udivsi3(a, b) * b; }
int32_t __divsi3(int32_t a, int32_t b) { return (int32_t)__divdi3(a, b); }
