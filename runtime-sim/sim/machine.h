/* The simulated core: its registers, and the pre-decoded code that it runs. */
#ifndef Q7_RUNTIME_SIM_SIM_MACHINE_H
#define Q7_RUNTIME_SIM_SIM_MACHINE_H

#include "lib/isa/core_file.h"
#include "lib/timing/scoreboard.h"
#include "runtime-sim/loader/program.h"
#include "runtime-sim/sim/registers.h"
#include "runtime-sim/simcall.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct machine machine;
typedef struct block block;
typedef struct step step;
typedef struct transition transition;

/* The memory model's causes of stalls follow the pipeline's. */
enum { STALL_SYSTEM_RAM = Q7_STALL_COUNT, STALL_INSTRUCTION_CACHE, STALL_CAUSE_COUNT };

typedef struct {
  uint32_t address, size;
} byte_range;

/* The bundle at one address, decoded once, with what the predictor and the profile know of it. */
typedef struct site {
  uint32_t pc;
  uint8_t length; /* 0 if there is no instruction here */
  uint8_t history;
  uint32_t last_target;
  uint8_t bytes[Q7_MAX_BYTES];
  q7_bundle bundle;
  block *block; /* that starts here */
  struct site *older;
  uint64_t runs, taken_count, stalls[STALL_CAUSE_COUNT], dma_wait_cycles;
} site;

/* Each handler does its step and jumps to the next one's, so the host predicts each jump apart. */
typedef __attribute__((preserve_none)) void handler(machine *m, step *op, uint8_t *memory);
#define HANDLER(name)                                                                              \
  __attribute__((preserve_none)) void name([[maybe_unused]] machine *m, [[maybe_unused]] step *op, \
                                           [[maybe_unused]] uint8_t *memory)
#define GO_TO(target)                                                                              \
  do {                                                                                             \
    op = (target);                                                                                 \
    __attribute__((musttail)) return op->run(m, op, memory);                                       \
  } while (0)

/* One operation, ready to run. */
struct step {
  handler *run;
  /* An immediate, with code addresses made absolute, or a register's offset in the machine. */
  int32_t operands[Q7_MAX_OPERANDS];
  uint32_t address, size; /* what it last loaded or stored */
  site *site;
  block *block;
};

static inline void *get_register_address(machine *m, int32_t offset) { return (char *)m + offset; }

#define REGISTER(n) get_register_address(m, op->operands[n])
#define R(n) (*(uint32_t *)REGISTER(n))
#define S(n) ((int32_t)R(n))
#define IMM(n) ((uint32_t)op->operands[n])

/* A vector store, or a load that may have to wait for one. */
typedef struct {
  step *step;
  uint8_t bundle, slot;
  uint8_t hazard_distance; /* 0 for a store */
} timed_access;

/* Bundles that run one after the other. Only the last can branch or take a varying time. */
enum { MAX_BLOCK_BUNDLES = 128, CACHED_TRANSITIONS = 4 };
#define STALE UINT64_MAX
struct block {
  uint64_t pc; /* or STALE, which makes every link to it miss */
  uint64_t key;
  uint32_t end, bundle_count, access_count;
  q7_events on_arrival; /* when it is reached by a jump */
  bool has_vector_store;
  bool is_observed;     /* by the trace or the call graph, once it has run */
  block *next, *target; /* where it last fell through and jumped to */
  transition *cached_transitions[CACHED_TRANSITIONS]; /* the last one, by how its branch went */
  site **sites;
  timed_access *accesses;
  step steps[];
};

/* The a0..a7 of a caller, while they are still in the 64 physical registers. */
typedef struct {
  uint32_t registers[Q7_WINDOW_REGISTERS];
  uint32_t link; /* its a0 on entry, for backtraces */
} frame;

enum {
  PAGE_COUNT = 1 << 20,
  FRAME_RING = 8,
  MAX_LIVE_CALLERS = 6,
  RETURN_STACK_SIZE = 8,
  SPILL_BYTES = 4 * Q7_WINDOW_REGISTERS,
  STORE_RING = 8,
};

typedef struct {
  uint64_t cycles, bundles, limit;
  uint64_t pipeline;         /* the number of the current q7_scoreboard, shifted as in a key */
  uint64_t store_hazard_end; /* the first bundle that no vector store so far can delay */
  struct {
    uint64_t bundle;
    uint32_t address, size;
  } stores[STORE_RING];
  const transition *latest;
} cycle_clock;

typedef struct {
  const char *stats_path, *callgrind_path, *trace_path, *timeline_path;
  FILE *trace, *timeline;
  const char *core_path;
  bool has_memory_model, overrides_latency;
  uint32_t memory_latency;
  bool prints_profile, runs_unverified;
  uint64_t max_cycles;
  bool serves_gdb, checks_memory;
  int gdb_port;
  char **arguments; /* the program's argv */
} options;

struct machine {
  registers registers;
  uint32_t sar, lbeg, lend, lcount;
  uint32_t threadptr, prefctl, wb, mmid, atomctl, cpenable, ms, ps, ccount_bias;
  bool is_monitoring, exclusive_succeeded;

  frame callers[FRAME_RING];
  unsigned depth, live_callers;
  uint32_t link;
  uint32_t return_stack[RETURN_STACK_SIZE];
  unsigned return_depth;

  step *current;    /* set by whatever may fault */
  q7_events events; /* of the block's last bundle, unless it is a branch */
  bool has_warned;
  bool warns_of_nonlocal_gather; /* or scatter; cleared by the first warning */
  uint8_t bank_loads[Q7_SUB_BANKS];
  uint8_t *memory;
  uint8_t pages[PAGE_COUNT]; /* the Q7_ACCESS_* of each */
  uint32_t image_end;
  q7_core core;
  uint32_t local_stack_limit; /* 0 unless the stack is in data RAM */
  site *newest_site;
  cycle_clock clock;
  uint32_t profile_pauses; /* Q7_PAUSE_* bits; the profile counts while there is none */
  uint64_t profiled_stalls[STALL_CAUSE_COUNT]; /* of the memory model's causes only */

  /* For access.c. */
  bool observes_accesses, has_unacknowledged_transfers;
  byte_range unaligned_access;          /* the bytes that an aligning load has returned */
  byte_range elements[Q7_VECTOR_BYTES]; /* of the last gather or scatter */
  unsigned element_count;

  options options;
  q7_program *program;
  sigjmp_buf stopped;
  int status;
  const site *fault_site;    /* or NULL if the program has not faulted */
  volatile int interruption; /* the signal that has asked the run to end */
};

/* Runs the program to its end or to a fault, which sets the status. */
void run_program(machine *m);

_Noreturn void stop_program(machine *m, int status);

#endif
