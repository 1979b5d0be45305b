/* Calls each function of math-functions.def by index, in each type, on the Q7 or on the host. */
#include <complex.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>

double roundeven(double), fmaximum(double, double), fminimum(double, double);
double fmaximum_num(double, double), fminimum_num(double, double);

/* Which magnitude sets the unit of an error; see docs/math-library.md. */
enum { RELATIVE, ABSOLUTE, REFLECTED, NORMWISE };
enum { FLOAT, DOUBLE, LONG_DOUBLE, TYPE_COUNT };

/* One call, as the Q7 program writes it and the host program reads it. */
typedef struct {
  double arguments[4], results[2];
  int16_t function, type;
  int32_t error_number;
} call_record;

enum {
#define FUNCTION(name, ...) INDEX_##name,
#include "math-functions.def"
#undef FUNCTION
  FUNCTION_COUNT
};

static const struct {
  const char *name, *argument_kinds;
  int error_kind;
} functions[] = {
#define FUNCTION(name, argument_kinds, error_kind, ...) {#name, argument_kinds, error_kind},
#include "math-functions.def"
#undef FUNCTION
};

static int is_between(double x, double low, double high) {
  return fabs(x) >= low && fabs(x) <= high;
}

#define FUNCTION(name, argument_kinds, error_kind, ...)                                            \
  case INDEX_##name: {                                                                             \
    __VA_ARGS__;                                                                                   \
  } break;
#define STORE_COMPLEX(call)                                                                        \
  do {                                                                                             \
    _Complex REAL result = call;                                                                   \
    out[0] = __real__ result;                                                                      \
    out[1] = __imag__ result;                                                                      \
  } while (0)
#define DECLARE_ARGUMENTS                                                                          \
  REAL x = (REAL)in[0], y = (REAL)in[1], z = (REAL)in[2], w = (REAL)in[3];                         \
  _Complex REAL u = __builtin_complex(x, y), v = __builtin_complex(z, w)

#define REAL float
#define SUFFIXED(name) name##f
#define EXTENSION_REAL REAL
#define EXTENSION SUFFIXED
static void call_float(int function, const double *in, long double *out) {
  DECLARE_ARGUMENTS;
  switch (function) {
#include "math-functions.def"
  }
}
#undef REAL
#undef SUFFIXED

#define REAL double
#define SUFFIXED(name) name
static void call_double(int function, const double *in, long double *out) {
  DECLARE_ARGUMENTS;
  switch (function) {
#include "math-functions.def"
  }
}
#undef REAL
#undef SUFFIXED

#define REAL long double
#define SUFFIXED(name) name##l
#ifndef __GLIBC__ /* newlib has no long double versions of the functions outside ISO C. */
#undef EXTENSION_REAL
#undef EXTENSION
#define EXTENSION_REAL double
#define EXTENSION(name) name
#endif
static void call_long_double(int function, const double *in, long double *out) {
  DECLARE_ARGUMENTS;
  switch (function) {
#include "math-functions.def"
  }
}

/* Sets out[0] and out[1], and returns errno. */
static int call_function(int function, int type, const double *in, long double *out) {
  out[0] = out[1] = 0;
  errno = 0;
  (type == FLOAT ? call_float : type == DOUBLE ? call_double : call_long_double)(function, in, out);
  return errno;
}
