/* --trace: a line for each bundle, and under it what the bundle wrote. */
#ifndef Q7_RUNTIME_SIM_SIM_TRACE_H
#define Q7_RUNTIME_SIM_SIM_TRACE_H

#include "runtime-sim/sim/machine.h"

typedef struct {
  Q7_LIST(const char *) function_names; /* empty selects every function */
  uint64_t first_cycle, last_cycle;
} bundle_filter;

extern bundle_filter trace_filter;

/* An unknown function or an empty range of cycles is a fatal error. */
void validate_trace_filter(const q7_program *program);

/* The bundle has just run, in this many cycles. */
void trace_bundle(const machine *m, const site *here, uint64_t cycles);

#endif
