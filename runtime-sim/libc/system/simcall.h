/* Calls the simulator. */
#ifndef Q7_RUNTIME_SIM_LIBC_SYSTEM_SIMCALL_H
#define Q7_RUNTIME_SIM_LIBC_SYSTEM_SIMCALL_H

#include "runtime-sim/simcall.h"

/* Returns the call's result, and leaves the reason for a failure where newlib looks for it. */
int __q7_simcall(int number, intptr_t first, intptr_t second, intptr_t third);

#endif
