/* The generic functions for one lane width; consumes the macros that describe it. */

#define SIGN u
#include "lib/semantics/generic/families.h"
#undef SIGN
#define SIGN s
#include "lib/semantics/generic/families.h"
#undef SIGN

#undef BITS
#undef COUNT
#undef ACCUMULATOR_BITS
#undef HALF_BITS
#undef DOUBLE_BITS
#undef HALF_COUNT
