/* What bench/harness.c needs after crt0.S, so that no C library is built for each core. */
#include "runtime-sim/libc/system/simcall.h"

int errno, main(void);

void __q7_start(void) { __q7_simcall(Q7_SIMCALL_EXIT, main(), 0, 0); }

/* The harness prints one number: this prints it in hexadecimal. */
int printf(const char *format, ...) {
  __builtin_va_list arguments;
  __builtin_va_start(arguments, format);
  unsigned hash = __builtin_va_arg(arguments, unsigned);
  __builtin_va_end(arguments);
  char digits[8];
  for (int i = 0; i < 8; i++)
    digits[i] = "0123456789abcdef"[hash >> (28 - 4 * i) & 15];
  return __q7_simcall(Q7_SIMCALL_WRITE, 1, (intptr_t)digits, sizeof digits);
}
