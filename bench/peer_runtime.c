/* Entry point and library functions for the peers' programs, which run as Linux processes under
   QEMU. */
#include <stddef.h>

int main(void);

void _start(void) {
  long status = main();
#ifdef __hexagon__
  __asm__ volatile("r0 = %0\n r6 = #93\n trap0(#1)" ::"r"(status) : "r0", "r6");
#elif defined(__xtensa__)
  __asm__ volatile("mov a6, %0\n movi a2, 118\n syscall" ::"r"(status) : "a2", "a6");
#else
  __asm__ volatile("mov x0, %0\n mov x8, #93\n svc #0" ::"r"(status) : "x0", "x8");
#endif
}

void *memcpy(void *restrict destination, const void *restrict source, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)destination)[i] = ((const char *)source)[i];
  return destination;
}

void *memset(void *destination, int value, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)destination)[i] = (char)value;
  return destination;
}

void *memmove(void *destination, const void *source, size_t size) {
  char *to = destination;
  const char *from = source;
  if (to < from)
    for (size_t i = 0; i < size; i++)
      to[i] = from[i];
  else
    while (size--)
      to[size] = from[size];
  return destination;
}

#ifdef __hexagon__
void __hexagon_memcpy_likely_aligned_min32bytes_mult8bytes(void *destination, const void *source,
                                                           size_t size) {
  memcpy(destination, source, size);
}

long lrintf(float value) { return __builtin_HEXAGON_F2_conv_sf2w(value); }
float floorf(float value) { return (float)((int)value - (value < (float)(int)value)); }
float ceilf(float value) { return -floorf(-value); }
double floor(double value) { return (int)value - (value < (int)value); }
double ceil(double value) { return -floor(-value); }

unsigned __hexagon_udivsi3(unsigned dividend, unsigned divisor) {
  unsigned quotient = 0;
  for (int shift = __builtin_clz(divisor) - __builtin_clz(dividend | 1); shift >= 0; shift--)
    if (dividend >= divisor << shift)
      dividend -= divisor << shift, quotient |= 1u << shift;
  return quotient;
}

int __hexagon_divsi3(int dividend, int divisor) {
  int magnitude = (int)__hexagon_udivsi3(__builtin_abs(dividend), __builtin_abs(divisor));
  return (dividend ^ divisor) < 0 ? -magnitude : magnitude;
}

int __hexagon_modsi3(int dividend, int divisor) {
  return dividend - divisor * __hexagon_divsi3(dividend, divisor);
}
#endif
