/* What the inspector knows about a function: its bundles, its loops and what they cost. */
#ifndef Q7_RUNTIME_SIM_INSPECTOR_LISTING_H
#define Q7_RUNTIME_SIM_INSPECTOR_LISTING_H

#include "lib/elf/code_ranges.h"
#include "lib/timing/scoreboard.h"
#include "runtime-sim/loader/program.h"

#include <stdlib.h>

/* No bundle, or no loop. */
enum { NONE = -1 };

/* An operation's source, and the operation that last wrote it. */
typedef struct {
  int bundle_index;
  uint8_t slot, producer_slot, latency;
  bool is_carried; /* from the previous trip of the loop */
  q7_resource_id resource;
} dependence;

/* In cycles. */
typedef struct {
  uint64_t system_ram_stalls, icache_stalls;
  uint64_t dma; /* in called functions too, as the waiting is in libidma */
} memory_waits;

/* A bundle, or one byte that is no instruction. */
typedef struct {
  uint32_t pc;
  uint8_t length, slot_count; /* a stray byte has no slots */
  uint8_t live[Q7_FILE_COUNT];
  q7_bundle bundle;
  const q7_relocation *references[Q7_MAX_SLOTS]; /* in an object */
  q7_position position;
  int lines[Q7_MAX_SLOTS]; /* of each operation, in the same file; 0 for a nop */
  int target;              /* the bundle that it branches to, or that follows its loop */
  int loop;                /* the innermost */
  q7_cost cost;
  Q7_LIST(dependence) dependences;
  Q7_LIST(int) successors; /* the fall-through first */

  /* The rest is from a profile. */
  uint64_t cycles, runs, taken_count;
  bool has_taken_count;
  memory_waits waits;
} decoded_bundle;

/* The totals of a function or a loop. */
typedef struct {
  unsigned bundles, bytes, ops, slot_ops[Q7_MAX_SLOTS];
  uint8_t used[Q7_FILE_COUNT], live[Q7_FILE_COUNT];
  uint64_t cycles; /* from a profile, as the waits are */
  memory_waits waits;
} usage;

typedef struct {
  double cycles;
  const char *reason;
} ii_bound;

typedef struct loop {
  int header, first, last; /* other bundles may lie between the first and the last */
  int parent, depth;       /* an innermost loop has depth 1 */
  bool is_hardware, is_pipelined;
  unsigned iterations; /* of the source loop, in each trip */
  usage usage;
  q7_position position;
  bool is_shown;
  uint64_t trips, entries; /* from a profile; the entries are 0 if it does not tell */

  /* For a nest, from a profile: the ResMII of all that it ran, and the cycles outside its innermost
     loops. */
  uint64_t nest_bound, outside_cycles;

  /* The rest is for innermost loops: one trip, once the pipeline is in its steady state. */
  Q7_LIST(int) path;  /* its bundles */
  const char *caveat; /* why a run may take longer, or NULL if it cannot */
  double cycles, stalls[Q7_STALL_COUNT];
  ii_bound resource, recurrence;
  const char *version, *fallback_reason; /* the latter is NULL unless it is a fallback */
  const struct loop *main_loop;          /* the pipelined loop whose remainder it is, or NULL */
  bool may_alias;                        /* whether restrict could let its iterations overlap */
} loop;

typedef struct {
  q7_label *label;
  const char *name;
  Q7_LIST(decoded_bundle) bundles;
  Q7_LIST(loop) loops; /* by first bundle, outer ones first */
  usage usage;
  bool is_shown;
} function;

typedef struct {
  const char *path;
  q7_program *program;
  q7_code_ranges labels;
  Q7_LIST(function) functions; /* in the order of the program's */
  bool shows_only_loops, has_profile;
  uint64_t profile_cycles;
  memory_waits waits; /* of the whole run */
} listing;

/* The steps of the analysis, in order. */
void read_functions(listing *all);
void find_loops(const q7_program *program, function *f);
void time_function(function *f);
void find_bounds(const function *f, loop *l);
void find_live_registers(function *f);
void read_profile(listing *all, const char *path);
usage measure_usage(const function *f, const loop *l); /* of the whole function for NULL */
void measure_loop(const function *f, loop *l);

/* Parts of those steps. */
void find_loop_nests(function *f);
uint64_t compute_nest_bound(const function *f, const loop *nest);

bool is_in_loop(const function *f, int bundle_index, const loop *l);

/* The innermost loop of the nest after `previous`, or the first for NULL. NULL at the end. */
const loop *find_next_inner_loop(const function *f, const loop *nest, const loop *previous);
#define FOR_EACH_INNER_LOOP(inner, f, nest)                                                        \
  for (const loop *inner = NULL; (inner = find_next_inner_loop(f, nest, inner));)

/* The bundle at an address, or NONE. */
int find_bundle_index(const function *f, uint32_t pc);

/* The descriptor of slot 0, which is where anything that branches goes. */
static inline const q7_instruction *get_first_instruction(const decoded_bundle *r) {
  return &q7_instructions[r->slot_count ? r->bundle.ops[0].opcode : Q7_OP_ILL];
}

static inline bool starts_hardware_loop(const function *f, int index) {
  const decoded_bundle *r = &f->bundles.items[index];
  return q7_starts_loop(get_first_instruction(r)) && r->target > index + 1;
}

static inline bool is_nest(const loop *l) { return l->depth > 1; }

static inline uint32_t get_loop_address(const function *f, const loop *l) {
  return f->bundles.items[l->first].pc;
}

static inline void add_waits(memory_waits *sum, memory_waits part) {
  sum->system_ram_stalls += part.system_ram_stalls;
  sum->icache_stalls += part.icache_stalls;
  sum->dma += part.dma;
}

static inline q7_position get_slot_position(const decoded_bundle *r, unsigned slot) {
  return r->lines[slot] ? (q7_position){r->position.file, r->position.path, r->lines[slot]}
                        : (q7_position){0};
}

static inline const ii_bound *get_mii(const loop *l) {
  return l->recurrence.cycles > l->resource.cycles ? &l->recurrence : &l->resource;
}

#endif
