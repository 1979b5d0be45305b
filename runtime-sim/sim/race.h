/* Races between the core and DMA. A transfer owns its bytes from when it is scheduled until the
   program has seen it finish, so a report does not depend on the transfer's duration. */
#ifndef Q7_RUNTIME_SIM_SIM_RACE_H
#define Q7_RUNTIME_SIM_SIM_RACE_H

#include "runtime-sim/sim/machine.h"

/* `op` has just accessed `range`. Warns once for each pair of source lines. */
void check_race(machine *m, step *op, byte_range range, bool is_store);

#endif
