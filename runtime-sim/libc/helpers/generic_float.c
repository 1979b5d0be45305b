/* float_generic.h for float. */
#define REAL float
#define MATH(name) name##f
#define POWER __powisf2
#define MULTIPLY __mulsc3
#define DIVIDE __divsc3
#include "runtime-sim/libc/helpers/float_generic.h"
