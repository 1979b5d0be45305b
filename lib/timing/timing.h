/* The pipeline model that the schedulers aim at and the simulator counts. docs/timing.md says
   which figures are published and which are defaults. */
#ifndef Q7_LIB_TIMING_TIMING_H
#define Q7_LIB_TIMING_TIMING_H

#include "lib/isa/constants.h"
#include "lib/isa/isa.h"

/* Extra cycles. */
enum {
  Q7_TAKEN_PENALTY = 2,
  Q7_MISPREDICT_PENALTY = 7,
  Q7_LOOP_ENTRY_PENALTY = 2,
  Q7_LOOP_SKIP_PENALTY = 7,
  Q7_STRADDLE_PENALTY = 1,
  Q7_DIVIDE_PENALTY = 34,
  Q7_WINDOW_PENALTY = 20,
  Q7_GATHER_PENALTY = 4,
};

enum { Q7_FETCH_BYTES = 32 };

/* Four banks of eight sub-banks, interleaved. A gather takes an element from each in a cycle. */
enum { Q7_SUB_BANKS = 32, Q7_SUB_BANK_BYTES = 8 };

/* Issue to issue: 1 means back to back. */
static inline int q7_compute_latency(int def_stage, int use_stage) {
  return def_stage > use_stage ? def_stage - use_stage + 1 : 1;
}

/* Whether it is a gather or a scatter. */
static inline bool q7_is_gather_or_scatter(const q7_instruction *instruction) {
  return instruction->mode == Q7_MODE_SCATTERED && !instruction->is_aligning;
}

/* The stage that a result's latency counts from. Gathered data comes later than its published one.
 */
static inline int q7_get_ready_stage(const q7_instruction *writer, int def_stage) {
  return def_stage + (q7_is_gather_or_scatter(writer) ? Q7_GATHER_PENALTY : 0);
}

/* A load that overlaps an earlier store waits for it as for a register. */
static inline bool q7_is_vector_access(const q7_instruction *access) {
  return access->def_stage > 5;
}
static inline int q7_get_memory_def_stage(const q7_instruction *store) {
  return q7_is_vector_access(store) ? 11 : 5;
}
static inline int q7_get_memory_use_stage(const q7_instruction *load) {
  return q7_is_vector_access(load) ? 9 : 5;
}

#endif
