/* The step that follows each load and store once m->observes_accesses is set. */
#ifndef Q7_RUNTIME_SIM_SIM_ACCESS_H
#define Q7_RUNTIME_SIM_SIM_ACCESS_H

#include "runtime-sim/sim/machine.h"

/* Bits of the step's first operand. */
enum { ACCESS_IS_STORE = 1, ACCESS_IS_ALIGNING_LOAD = 2, ACCESS_IS_GATHER = 4 };

HANDLER(observe_access);

/* Observes the range that `op` has just accessed as a whole. */
void observe_range(machine *m, step *op, bool is_store);

#endif
