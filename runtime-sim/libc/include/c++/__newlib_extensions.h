// What libc++'s headers use beyond ISO C. Defining _GNU_SOURCE would declare these too, but would
// take names such as index and y1 from programs that are compiled with -std=c++NN.
#ifndef _LIBCPP___NEWLIB_EXTENSIONS_H
#define _LIBCPP___NEWLIB_EXTENSIONS_H

#include <locale.h>
#include <stdio.h>
#include <sys/_locale.h>

#ifndef LC_ALL_MASK
#define LC_ALL_MASK (1 << LC_ALL)
#define LC_COLLATE_MASK (1 << LC_COLLATE)
#define LC_CTYPE_MASK (1 << LC_CTYPE)
#define LC_MONETARY_MASK (1 << LC_MONETARY)
#define LC_NUMERIC_MASK (1 << LC_NUMERIC)
#define LC_TIME_MASK (1 << LC_TIME)
#define LC_MESSAGES_MASK (1 << LC_MESSAGES)
#endif

extern "C" {
locale_t uselocale(locale_t);
float strtof_l(const char *, char **, locale_t);
double strtod_l(const char *, char **, locale_t);
long double strtold_l(const char *, char **, locale_t);
int vasprintf(char **, const char *, __builtin_va_list);
FILE *fdopen(int, const char *);
}

#endif
