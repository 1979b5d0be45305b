/* --mem-model: the stalls of system RAM, which is uncached for data, and of the instruction cache.
 */
#ifndef Q7_RUNTIME_SIM_SIM_MEMORY_MODEL_H
#define Q7_RUNTIME_SIM_SIM_MEMORY_MODEL_H

#include "runtime-sim/sim/machine.h"

/* The number of aligned blocks, each as wide as the bus, that a non-empty access touches. */
static inline uint32_t count_beats(const machine *m, uint32_t address, uint32_t size) {
  unsigned shift = __builtin_ctz(m->core.values[Q7_SYSTEM_RAM_WIDTH]);
  return ((address + size - 1) >> shift) - (address >> shift) + 1;
}

static inline void add_stall(machine *m, site *here, unsigned cause, uint64_t cycles) {
  m->clock.cycles += cycles;
  if (m->profile_pauses)
    return;
  here->stalls[cause] += cycles;
  m->profiled_stalls[cause] += cycles;
}

/* A load blocks until its last beat arrives. A store is posted, and waits only for the bus. */
static inline void charge_access(machine *m, site *here, byte_range range, bool is_store) {
  if (range.address >= Q7_SYSTEM_RAM && range.size)
    add_stall(m, here, STALL_SYSTEM_RAM,
              count_beats(m, range.address, range.size) +
                  (is_store ? 0 : m->core.values[Q7_SYSTEM_RAM_LATENCY]));
}

/* Starts each block in system RAM, and looks its lines up in the instruction cache. */
HANDLER(fetch_block);

#endif
