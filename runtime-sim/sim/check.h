/* --check: a step before each operation, which tracks provenance (bounds.h) and poison (shadow.h).
 */
#ifndef Q7_RUNTIME_SIM_SIM_CHECK_H
#define Q7_RUNTIME_SIM_SIM_CHECK_H

#include "runtime-sim/sim/machine.h"

void start_checking(const machine *m);

/* Fills the step that precedes an operation's. Q7_NO_OPCODE means a copy between registers. */
void prepare_check(step *check, q7_opcode opcode, unsigned slot, bool has_interned_immediates);

#endif
