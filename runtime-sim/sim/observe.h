/* The step that starts every block when tracing or profiling, and is absent otherwise. */
#ifndef Q7_RUNTIME_SIM_SIM_OBSERVE_H
#define Q7_RUNTIME_SIM_SIM_OBSERVE_H

#include "runtime-sim/sim/machine.h"

HANDLER(observe_block);

#endif
