/* The scoreboard that counts the model's cycles, for the simulator and the inspector alike. */
#ifndef Q7_LIB_TIMING_SCOREBOARD_H
#define Q7_LIB_TIMING_SCOREBOARD_H

#include "lib/isa/encode.h"
#include "lib/timing/def_use.h"
#include "lib/timing/timing.h"

typedef enum {
  Q7_STALL_OPERAND,
  Q7_STALL_MEMORY,
  Q7_STALL_SERIALIZE,
  Q7_STALL_DIVIDE,
  Q7_STALL_GATHER,
  Q7_STALL_WINDOW,
  Q7_STALL_TAKEN,
  Q7_STALL_MISPREDICT,
  Q7_STALL_STRADDLE,
  Q7_STALL_LOOP,
  Q7_STALL_COUNT
} q7_stall;

extern const char *const q7_stall_names[Q7_STALL_COUNT];

/* What only running a bundle can tell. The last two are units of a count. */
typedef uint16_t q7_events;
enum {
  Q7_TAKEN = 1,
  Q7_MISPREDICTED = 2,
  Q7_TARGET_STRADDLES = 4,
  Q7_WINDOW_MOVED = 8,  /* up to 7: windows spilled or reloaded */
  Q7_BANK_CONFLICT = 64 /* elements in a gather's busiest sub-bank, less one */
};

/* The most bundles by which a store can be ahead of a load and still delay it. */
enum { Q7_STORE_HAZARD_DISTANCE = 6 };

/* Cycles until things are ready, counted from the next chance to issue. Equal bytes mean equal
   timing from here on, and all zeros is an idle pipeline. */
typedef struct {
  uint8_t resources[Q7_RESOURCE_COUNT];
  uint8_t stores[Q7_STORE_HAZARD_DISTANCE]; /* of the latest bundles, youngest first */
  uint8_t all_results;
} q7_scoreboard;

typedef struct {
  uint16_t cycles; /* one, and the stalls */
  uint16_t stalls[Q7_STALL_COUNT];
  q7_resource_id awaited; /* behind a stall on an operand */
} q7_cost;

/* overlaps[slot] says how many bundles back the youngest vector store to the bytes that this slot
   loads is, or 0 for none. It may be NULL. */
q7_cost q7_issue_bundle(q7_scoreboard *pipeline, const q7_bundle *bundle, q7_events events,
                        const uint8_t *overlaps);

/* Only a vector store can delay a load, and only one at most this many bundles later. */
static inline int q7_get_store_hazard_distance(const q7_instruction *load) {
  return Q7_STORE_HAZARD_DISTANCE + 5 - q7_get_memory_use_stage(load);
}

static inline bool q7_crosses_fetch_line(uint32_t address, unsigned length) {
  return address % Q7_FETCH_BYTES + length > Q7_FETCH_BYTES;
}

#endif
