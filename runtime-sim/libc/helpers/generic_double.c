/* float_generic.h for double. */
#define REAL double
#define MATH(name) name
#define POWER __powidf2
#define MULTIPLY __muldc3
#define DIVIDE __divdc3
#include "runtime-sim/libc/helpers/float_generic.h"
