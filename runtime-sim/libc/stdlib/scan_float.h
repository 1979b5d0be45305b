/* The floating-point conversions of scanf and wscanf, which NewlibPatches.cmake redirects here. */
#ifndef Q7_RUNTIME_SIM_LIBC_STDLIB_SCAN_FLOAT_H
#define Q7_RUNTIME_SIM_LIBC_STDLIB_SCAN_FLOAT_H

#include <stdio.h>
#include <wchar.h>

/* A stream with either the two byte functions or the two wide ones. newlib has one set of each for
   files and one for strings. */
typedef struct {
  struct _reent *state;
  FILE *file;
  size_t width; /* the field's maximum, or 0 for none */
  int (*refill)(struct _reent *, FILE *);
  int (*unread_byte)(struct _reent *, int, FILE *);
  wint_t (*read_wide)(struct _reent *, FILE *);
  wint_t (*unread_wide)(struct _reent *, wint_t, FILE *);
} scan_stream;

/* Consumes what strtod would, and returns its length, or 0 for a matching failure. On success it
   stores a float or a double in *destination, unless that is null. */
size_t __q7_scan_float(const scan_stream *stream, int is_double, void *destination);

/* A statement for newlib's vfscanf and vfwscanf, whose variables it uses. The arguments initialize
   the functions of scan_stream. */
#define SCAN_FLOAT(...)                                                                            \
  {                                                                                                \
    size_t length =                                                                                \
        __q7_scan_float(&(scan_stream){rptr, fp, width, __VA_ARGS__}, flags & (LONG | LONGDBL),    \
                        flags & SUPPRESS ? NULL : GET_ARG(N, ap, void *));                         \
    if (!length)                                                                                   \
      goto match_failure;                                                                          \
    nread += length;                                                                               \
    nassigned += !(flags & SUPPRESS);                                                              \
  }

#endif
