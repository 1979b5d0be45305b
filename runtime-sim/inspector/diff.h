/* Compares two builds of the same code, by function and by innermost loop. */
#ifndef Q7_RUNTIME_SIM_INSPECTOR_DIFF_H
#define Q7_RUNTIME_SIM_INSPECTOR_DIFF_H

#include "runtime-sim/inspector/listing.h"

#include <stdio.h>

/* Lists the values that differ. Returns the number of regressions, which are increases by more
   than `threshold` percent. */
unsigned write_diff(const listing *old_build, const listing *new_build, double threshold,
                    FILE *out);

#endif
