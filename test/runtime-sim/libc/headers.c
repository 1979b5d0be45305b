// Every header of C17 but the optional <threads.h>, in strict mode.
// RUN: %clang -std=c17 -pedantic-errors -Wall -Werror %s -o %t && %sim %t | FileCheck %s
// CHECK: 5 4 1

#include <assert.h>
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <tgmath.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

static_assert(__STDC_NO_THREADS__, "");

int main(void) {
  volatile long double side = 3;
  printf("%Lg %zu %d\n", fabs(CMPLXL(side, 4)), sizeof sqrt(2.0F), creal(exp(side * I)) < 0);
}
