/* Counts the model's cycles. What a block costs depends only on the pipeline that it finds and on
   a few facts about this run of it, so each such transition is computed once and then looked up.
 */
#ifndef Q7_RUNTIME_SIM_SIM_CLOCK_H
#define Q7_RUNTIME_SIM_SIM_CLOCK_H

#include "runtime-sim/sim/machine.h"

/* A key holds a block's number, a pipeline's number and the events. */
enum { PIPELINE_SHIFT = 16, BLOCK_SHIFT = 40 };

/* Each timed load of a block has a field in one word, for how far back the store it hits is. */
enum { OVERLAP_BITS = 3, MAX_TIMED_LOADS = 64 / OVERLAP_BITS };

struct transition {
  uint64_t key, overlaps;
  uint64_t next_pipeline, cycles;
  uint64_t count; /* of runs that the sites do not include yet */
  const block *block;
  transition *next_in_bucket;
};

/* Matches no key. */
extern transition no_transition;

void start_clock(machine *m);

/* Brings every site's runs and stalls up to date. */
void update_site_counters(void);

/* While they are paused, the sites' counters stay as they are. */
void pause_site_counters(bool is_paused);

/* Looks it up, or computes it. */
__attribute__((preserve_most)) transition *find_transition(machine *m, const block *done,
                                                           q7_events events, uint64_t overlaps);

__attribute__((cold)) _Noreturn void stop_at_limit(machine *m, const block *done);

static inline uint64_t find_overlaps(cycle_clock *clock, const block *done) {
  uint64_t overlaps = 0;
  for (const timed_access *access = done->accesses, *end = access + done->access_count;
       access < end; access++) {
    uint64_t now = clock->bundles + access->bundle;
    uint32_t address = access->step->address, size = access->step->size;
    access->step->size = 0; /* next time it may access nothing */
    if (!access->hazard_distance) {
      clock->stores[now % STORE_RING] = (__typeof__(clock->stores[0])){now, address, size};
      clock->store_hazard_end = now + Q7_STORE_HAZARD_DISTANCE + 1;
      continue;
    }
    overlaps <<= OVERLAP_BITS;
    for (uint64_t back = now + Q7_STORE_HAZARD_DISTANCE + 1 - clock->store_hazard_end;
         back <= access->hazard_distance; back++) {
      const __auto_type store = &clock->stores[(now - back) % STORE_RING];
      if (store->bundle == now - back && store->address < address + size &&
          address < store->address + store->size && size && store->size) {
        overlaps |= back;
        break;
      }
    }
  }
  return overlaps;
}

__attribute__((always_inline)) static inline void count_block(machine *m, block *done,
                                                              q7_events events) {
  cycle_clock *clock = &m->clock;
  uint64_t overlaps = done->has_vector_store || clock->bundles < clock->store_hazard_end
                          ? find_overlaps(clock, done)
                          : 0;
  uint64_t key = done->key | clock->pipeline | events;
  transition **cached = &done->cached_transitions[events % CACHED_TRANSITIONS], *taken = *cached;
  if (taken->key != key || taken->overlaps != overlaps)
    taken = *cached = find_transition(m, done, events, overlaps);
  taken->count++;
  clock->latest = taken;
  clock->pipeline = taken->next_pipeline;
  clock->bundles += done->bundle_count;
  if (__builtin_expect((clock->cycles += taken->cycles) > clock->limit, 0))
    stop_at_limit(m, done);
}

#endif
