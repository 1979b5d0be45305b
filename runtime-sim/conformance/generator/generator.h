/* Prints the parts of the conformance kit that follow from the instruction descriptors. */
#ifndef Q7_RUNTIME_SIM_CONFORMANCE_GENERATOR_GENERATOR_H
#define Q7_RUNTIME_SIM_CONFORMANCE_GENERATOR_GENERATOR_H

#include <stdbool.h>

/* Prints a case for each intrinsic among the macros on standard input, which are as -dM prints
   them. Portable cases stay within what is established, and assume no layout of valign or xb_gsr.
   The others take any operands, to compare the tool chain with itself. */
void print_cases(bool is_portable);

void print_probes(void);

#endif
