/* The simulator's side of runtime-sim/simcall.h. */
#ifndef Q7_RUNTIME_SIM_SIM_SEMIHOSTING_H
#define Q7_RUNTIME_SIM_SIM_SEMIHOSTING_H

#include "runtime-sim/sim/machine.h"

void handle_simcall(machine *m, step *simcall);

#endif
