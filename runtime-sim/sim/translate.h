/* Bytes to sites, and sites to blocks of steps. */
#ifndef Q7_RUNTIME_SIM_SIM_TRANSLATE_H
#define Q7_RUNTIME_SIM_SIM_TRANSLATE_H

#include "runtime-sim/sim/machine.h"

void choose_handlers(void);

/* NULL if nothing has been decoded there. */
site *find_site(uint32_t pc);

/* How many bytes at pc are readable, up to the length of the longest bundle. */
unsigned count_fetchable_bytes(const machine *m, uint32_t pc);

block *get_block(machine *m, uint32_t pc);

/* Makes sure that no block runs past this address, which is the end of a loop. */
void end_blocks_at(uint32_t pc);

/* Makes observe_access follow every load and store from now on. */
void start_observing_accesses(machine *m);

/* Decodes again whatever the program has overwritten. */
void invalidate_changed_code(machine *m);

#endif
