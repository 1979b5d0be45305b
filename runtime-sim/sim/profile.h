/* Where the cycles went. The reports need update_site_counters to have run. */
#ifndef Q7_RUNTIME_SIM_SIM_PROFILE_H
#define Q7_RUNTIME_SIM_SIM_PROFILE_H

#include "runtime-sim/sim/machine.h"

typedef struct {
  uint64_t cycles, bundles, system_ram_stalls, icache_stalls, dma_wait_cycles;
} profiled_time;

/* The clock, less the time for which the program has paused the profile. */
profiled_time get_profiled_time(const machine *m);

/* Sets or clears Q7_PAUSE_* bits. */
void pause_profile(machine *m, uint32_t reasons, bool is_paused);

void write_stats(const machine *m, FILE *out);

/* The totals of the run. */
void print_summary(const machine *m, FILE *out);

/* The totals, and the functions and source lines that took the most cycles. */
void print_profile(const machine *m, FILE *out);

/* Keeps the call graph, given the bundle that has just run and where it went. */
void update_call_graph(const machine *m, const site *last, uint32_t next_pc);

/* Ends the calls that have not returned, once the program has stopped. */
void end_open_calls(const machine *m);

void write_callgrind(const machine *m, FILE *out);

static inline uint64_t get_site_cycles(const site *here) {
  uint64_t cycles = here->runs;
  for (unsigned cause = 0; cause < STALL_CAUSE_COUNT; cause++)
    cycles += here->stalls[cause];
  return cycles;
}

#endif
