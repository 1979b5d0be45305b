/* The core that a program runs on. */
#ifndef Q7_RUNTIME_SIM_SIM_CORE_H
#define Q7_RUNTIME_SIM_SIM_CORE_H

#include "runtime-sim/sim/machine.h"

/* Sets m->core from the program's symbols, then --core, then --mem-latency. */
void configure_core(machine *m);

#endif
