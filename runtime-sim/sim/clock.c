#include "runtime-sim/sim/clock.h"

#include "runtime-sim/sim/fault.h"

#include <inttypes.h>
#include <search.h>
#include <string.h>

/* Past this many, all are discarded, so that memory does not grow with the length of a run. */
enum { MAX_TRANSITIONS = 1 << 17, BUCKET_BITS = 14 };

static const block no_block;
transition no_transition = {.key = UINT64_MAX, .block = &no_block};

static transition transitions[MAX_TRANSITIONS], *buckets[1 << BUCKET_BITS];
static q7_scoreboard pipelines[MAX_TRANSITIONS + 1];
static void *pipeline_tree;
static size_t pipeline_count, transition_count;
static bool are_counters_paused;

static int compare_pipelines(const void *a, const void *b) {
  return memcmp(a, b, sizeof(q7_scoreboard));
}

static uint64_t intern_scoreboard(const q7_scoreboard *pipeline) {
  q7_scoreboard *candidate = &pipelines[pipeline_count];
  *candidate = *pipeline;
  q7_scoreboard **known = (q7_scoreboard **)tsearch(candidate, &pipeline_tree, compare_pipelines);
  if (!known)
    q7_report_fatal_error("out of memory");
  pipeline_count += *known == candidate;
  return (uint64_t)(*known - pipelines) << PIPELINE_SHIFT;
}

static q7_scoreboard get_scoreboard(uint64_t key) {
  return pipelines[key % (1ULL << BLOCK_SHIFT) >> PIPELINE_SHIFT];
}

/* Issues the block's bundles, and credits their sites with the runs that the transition has had. */
static q7_scoreboard recompute_transition(transition *entry) {
  const block *code = entry->block;
  uint8_t overlaps[MAX_BLOCK_BUNDLES][Q7_MAX_SLOTS] = {0};
  uint64_t fields = entry->overlaps;
  for (unsigned i = code->access_count; i--;)
    if (code->accesses[i].hazard_distance) {
      overlaps[code->accesses[i].bundle][code->accesses[i].slot] = fields % (1 << OVERLAP_BITS);
      fields >>= OVERLAP_BITS;
    }

  q7_scoreboard pipeline = get_scoreboard(entry->key);
  entry->cycles = 0;
  if (are_counters_paused)
    entry->count = 0;
  for (unsigned i = 0; i < code->bundle_count; i++) {
    site *here = code->sites[i];
    q7_events events = i + 1 == code->bundle_count ? (q7_events)entry->key : 0;
    q7_cost cost = q7_issue_bundle(&pipeline, &here->bundle, events, overlaps[i]);
    entry->cycles += cost.cycles;
    here->runs += entry->count;
    here->taken_count += events & Q7_TAKEN ? entry->count : 0;
    for (unsigned cause = 0; cause < Q7_STALL_COUNT; cause++)
      here->stalls[cause] += entry->count * cost.stalls[cause];
  }
  entry->count = 0;
  return pipeline;
}

void update_site_counters(void) {
  for (size_t i = 0; i < transition_count; i++)
    if (transitions[i].count)
      recompute_transition(&transitions[i]);
}

void pause_site_counters(bool is_paused) {
  update_site_counters();
  are_counters_paused = is_paused;
}

static void restart_clock(cycle_clock *clock, const q7_scoreboard *pipeline) {
  clock->latest = &no_transition;
  clock->pipeline = intern_scoreboard(pipeline);
}

void start_clock(machine *m) {
  m->clock.limit = m->options.max_cycles;
  restart_clock(&m->clock, &(q7_scoreboard){0});
}

static void skip_release([[maybe_unused]] void *pipeline) {}

static void clear_transitions(machine *m) {
  update_site_counters();
  memset((void *)buckets, 0, sizeof buckets);
  q7_scoreboard current = get_scoreboard(m->clock.pipeline);
  tdestroy(pipeline_tree, skip_release);
  pipeline_tree = NULL;
  for (size_t i = 0; i < transition_count; i++)
    transitions[i].key = no_transition.key;
  pipeline_count = transition_count = 0;
  restart_clock(&m->clock, &current);
}

static transition **get_bucket(uint64_t key, uint64_t overlaps) {
  return &buckets[(key + overlaps) * 0x9e3779b97f4a7c15 >> (64 - BUCKET_BITS)];
}

__attribute__((noinline, cold, preserve_most)) static transition *
add_transition(machine *m, const block *done, q7_events events, uint64_t overlaps) {
  if (transition_count == MAX_TRANSITIONS)
    clear_transitions(m);
  uint64_t key = done->key | m->clock.pipeline | events;
  transition **bucket = get_bucket(key, overlaps), *entry = &transitions[transition_count++];
  *entry = (transition){key, overlaps, .block = done, .next_in_bucket = *bucket};
  q7_scoreboard next = recompute_transition(entry);
  entry->next_pipeline = intern_scoreboard(&next);
  return *bucket = entry;
}

__attribute__((preserve_most)) transition *find_transition(machine *m, const block *done,
                                                           q7_events events, uint64_t overlaps) {
  uint64_t key = done->key | m->clock.pipeline | events;
  for (transition *entry = *get_bucket(key, overlaps); entry; entry = entry->next_in_bucket)
    if (entry->key == key && entry->overlaps == overlaps)
      return entry;
  return add_transition(m, done, events, overlaps);
}

void stop_at_limit(machine *m, const block *done) {
  m->current = &(step){.site = done->sites[done->bundle_count - 1]};
  if (m->interruption)
    raise_fault(m, STATUS_OF(m->interruption), "interrupted after %" PRIu64 " cycles",
                m->clock.cycles);
  raise_fault(m, STATUS_OUT_OF_CYCLES, "the limit of %" PRIu64 " cycles is used up",
              m->clock.limit);
}
