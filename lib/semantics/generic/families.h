/* The generic functions for one lane type, each family after those that it uses. */

#include "lib/semantics/generic/arithmetic.h"

#include "lib/semantics/generic/reductions.h"
#include "lib/semantics/generic/selects.h"
#include "lib/semantics/generic/shifts.h"
#include "lib/semantics/generic/widths.h"
