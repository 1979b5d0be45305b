/* --gdb: a stub for GDB's remote serial protocol. */
#ifndef Q7_RUNTIME_SIM_SIM_GDB_STUB_H
#define Q7_RUNTIME_SIM_SIM_GDB_STUB_H

#include "runtime-sim/sim/machine.h"

/* Connects to GDB. The program then stops before its first bundle. */
void start_debug_session(const machine *m);

/* Reports the program's exit, or lets GDB inspect the fault that ended it. */
void finish_debug_session(machine *m);

bool has_breakpoint(uint32_t pc);

/* The first step of every block under --gdb. Operand 0 is set if it may have a breakpoint. */
HANDLER(poll_debugger);

#endif
