/* Stalls and dependences, from issuing bundles through the simulator's own timing model. */
#include "runtime-sim/inspector/listing.h"

#include <assert.h>
#include <string.h>

/* A pipeline forgets within 15 cycles, so a loop reaches its steady state long before this. */
enum { MAX_TRIPS = 64 };

typedef struct {
  int bundle_index; /* plus one, so that zero is none */
  uint8_t slot, stage;
  unsigned trip;
  uint64_t time;
} last_write;

/* Bytes at a constant distance from one value of a register. */
typedef struct {
  q7_resource_id base;
  uint64_t base_written;
  int32_t start, end;
} extent;

typedef struct {
  q7_scoreboard pipeline;
  last_write writes[Q7_RESOURCE_COUNT];
  extent stores[Q7_STORE_HAZARD_DISTANCE]; /* youngest first */
  unsigned trip;
  uint64_t time;
} issue_state;

static extent get_access_extent(const issue_state *state, const q7_op *op) {
  const q7_instruction *instruction = &q7_instructions[op->opcode];
  if (instruction->mode != Q7_MODE_OFFSET)
    return (extent){0};
  int pointer = q7_find_pointer_operand(instruction);
  q7_resource_id base = q7_get_register_resource(Q7_FILE_AR, op->operands[pointer]);
  int32_t offset = op->operands[pointer + 1];
  return (extent){base, state->writes[base].time, offset, offset + instruction->access_bytes};
}

/* Only overlaps that the code itself shows, as in a spill and its reload. */
static void find_overlaps(issue_state *state, const decoded_bundle *r,
                          uint8_t overlaps[Q7_MAX_SLOTS]) {
  extent stored = {0};
  for (unsigned slot = 0; slot < r->slot_count; slot++) {
    const q7_instruction *instruction = &q7_instructions[r->bundle.ops[slot].opcode];
    extent bytes = get_access_extent(state, &r->bundle.ops[slot]);
    if (instruction->may_store && q7_is_vector_access(instruction))
      stored = bytes;
    for (int back = q7_get_store_hazard_distance(instruction); instruction->may_load && back;
         back--) {
      const extent *store = &state->stores[back - 1];
      if (store->base == bytes.base && store->base_written == bytes.base_written &&
          store->start < bytes.end && bytes.start < store->end && store->end != store->start &&
          bytes.end != bytes.start)
        overlaps[slot] = back;
    }
  }
  memmove(state->stores + 1, state->stores, sizeof state->stores - sizeof *state->stores);
  state->stores[0] = stored;
}

static void link_operands(issue_state *state, decoded_bundle *r, int index) {
  q7_def_use effects[Q7_MAX_SLOTS];
  dependence found[Q7_MAX_SLOTS * Q7_RESOURCES_PER_FILE];
  size_t count = 0;
  for (unsigned slot = 0; slot < r->slot_count; slot++) {
    q7_compute_def_use(&r->bundle.ops[slot], &effects[slot]);
    for (unsigned i = 0; i < effects[slot].reads.count; i++) {
      q7_resource_access read = effects[slot].reads.items[i];
      const last_write *write = &state->writes[read.resource];
      if (write->bundle_index)
        found[count++] = (dependence){write->bundle_index - 1,
                                      slot,
                                      write->slot,
                                      q7_compute_latency(write->stage, read.stage),
                                      write->trip != state->trip,
                                      read.resource};
    }
  }
  if (count > r->dependences.count)
    r->dependences.items = Q7_NEW(dependence, count);
  r->dependences.count = count;
  for (size_t i = 0; i < count; i++)
    r->dependences.items[i] = found[i];

  state->time++;
  for (unsigned slot = 0; slot < r->slot_count; slot++)
    for (unsigned i = 0; i < effects[slot].writes.count; i++) {
      q7_resource_access write = effects[slot].writes.items[i];
      state->writes[write.resource] =
          (last_write){index + 1, slot, write.stage, state->trip, state->time};
    }
}

static void issue_bundle(issue_state *state, function *f, int index, bool is_taken) {
  decoded_bundle *r = &f->bundles.items[index];
  if (!r->slot_count)
    return;
  uint8_t overlaps[Q7_MAX_SLOTS] = {0};
  find_overlaps(state, r, overlaps);
  link_operands(state, r, index);
  q7_events events = is_taken || get_first_instruction(r)->is_call ? Q7_TAKEN : 0;
  if (is_taken && r->target != NONE &&
      q7_crosses_fetch_line(f->bundles.items[r->target].pc, f->bundles.items[r->target].length))
    events |= Q7_TARGET_STRADDLES;
  r->cost = q7_issue_bundle(&state->pipeline, &r->bundle, events, overlaps);
  if (get_first_instruction(r)->is_call) {
    /* The callee takes long enough for everything to settle, and keeps only a0..a7. */
    state->pipeline = (q7_scoreboard){0};
    memset(state->writes + Q7_WINDOW_REGISTERS, 0,
           sizeof state->writes - Q7_WINDOW_REGISTERS * sizeof *state->writes);
  }
}

static void run_trip(issue_state *state, function *f, const loop *l) {
  state->trip++;
  for (size_t n = 0; n < l->path.count; n++)
    issue_bundle(state, f, l->path.items[n],
                 n + 1 == l->path.count
                     ? !l->is_hardware
                     : l->path.items[n + 1] != l->path.items[n] + 1 ||
                           get_first_instruction(&f->bundles.items[l->path.items[n]])->is_barrier);
}

static const char *find_caveat(const function *f, const loop *l) {
  const char *caveat = NULL;
  for (size_t n = 0; n < l->path.count; n++) {
    const decoded_bundle *r = &f->bundles.items[l->path.items[n]];
    if (get_first_instruction(r)->is_call)
      return "without the functions that it calls";
    if (get_first_instruction(r)->is_branch && !get_first_instruction(r)->is_barrier &&
        (l->is_hardware || n + 1 < l->path.count))
      caveat = "if its branches fall through";
    if (q7_is_gather_or_scatter(get_first_instruction(r)) && !caveat)
      caveat = "without bank conflicts";
  }
  return caveat;
}

/* Runs trips until the pipeline repeats itself, and averages over one such period. */
static void time_loop(function *f, loop *l) {
  assert(l->path.count > 0);
  issue_state state = {0};
  q7_scoreboard seen[MAX_TRIPS];
  unsigned period = 0;
  for (unsigned trip = 0; !period; trip++) {
    run_trip(&state, f, l);
    seen[trip] = state.pipeline;
    for (unsigned back = 1; back <= trip && !period; back++)
      if (trip + 1 == MAX_TRIPS ||
          !memcmp(&seen[trip - back], &state.pipeline, sizeof state.pipeline))
        period = back;
  }
  for (unsigned trip = 0; trip < period; trip++) {
    run_trip(&state, f, l);
    for (size_t n = 0; n < l->path.count; n++) {
      const q7_cost *cost = &f->bundles.items[l->path.items[n]].cost;
      l->cycles += cost->cycles;
      for (unsigned cause = 0; cause < Q7_STALL_COUNT; cause++)
        l->stalls[cause] += cost->stalls[cause];
    }
  }
  l->cycles /= period;
  for (unsigned cause = 0; cause < Q7_STALL_COUNT; cause++)
    l->stalls[cause] /= period;
  l->caveat = find_caveat(f, l);
}

void time_function(function *f) {
  issue_state state = {0};
  for (size_t i = 0; i < f->bundles.count; i++) {
    bool leaves = get_first_instruction(&f->bundles.items[i])->is_barrier;
    issue_bundle(&state, f, (int)i, leaves);
    if (leaves)
      state = (issue_state){0};
  }
  for (size_t n = 0; n < f->loops.count; n++)
    if (f->loops.items[n].path.count)
      time_loop(f, &f->loops.items[n]);
}
