#include "lib/timing/scoreboard.h"

#include <assert.h>
#include <string.h>

const char *const q7_stall_names[] = {
    [Q7_STALL_OPERAND] = "operand",     [Q7_STALL_MEMORY] = "memory",
    [Q7_STALL_SERIALIZE] = "serialise", [Q7_STALL_DIVIDE] = "divide",
    [Q7_STALL_GATHER] = "gather",       [Q7_STALL_WINDOW] = "window",
    [Q7_STALL_TAKEN] = "taken",         [Q7_STALL_MISPREDICT] = "mispredict",
    [Q7_STALL_STRADDLE] = "straddle",   [Q7_STALL_LOOP] = "loop",
};

static bool is_serializing(q7_opcode opcode) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  switch (opcode) {
  case Q7_OP_ISYNC:
  case Q7_OP_RSYNC:
  case Q7_OP_ESYNC:
  case Q7_OP_DSYNC:
  case Q7_OP_EXCW:
  case Q7_OP_MEMW:
  case Q7_OP_EXTW:
  case Q7_OP_IVP_SCATTERW:
  case Q7_OP_WUR_FCR:
  case Q7_OP_WUR_FSR:
    return true;
  default:
    return instruction->writes >> Q7_STATE_LOOP_STATE & 1 && !q7_starts_loop(instruction);
  }
}

static bool is_division(q7_opcode opcode) {
  return opcode == Q7_OP_QUOS || opcode == Q7_OP_QUOU || opcode == Q7_OP_REMS ||
         opcode == Q7_OP_REMU;
}

static void advance_cycles(q7_scoreboard *pipeline, unsigned cycles) {
  uint8_t *waits = (uint8_t *)pipeline, step = cycles < UINT8_MAX ? cycles : UINT8_MAX;
  for (size_t i = 0; i < sizeof *pipeline; i++)
    waits[i] = __builtin_elementwise_sub_sat(waits[i], step);
}

static void add_stall(q7_scoreboard *pipeline, q7_cost *cost, q7_stall cause, int cycles) {
  if (cycles <= 0)
    return;
  cost->stalls[cause] += cycles;
  cost->cycles += cycles;
  advance_cycles(pipeline, cycles);
}

/* The caller's a0..a7 wait in the spare entries after a15 for the callee to return. */
static void rotate_window(q7_scoreboard *pipeline, q7_opcode opcode) {
  enum { WINDOW = Q7_WINDOW_REGISTERS };
  uint8_t *low = &pipeline->resources[q7_get_register_resource(Q7_FILE_AR, 0)],
          *high = low + WINDOW, *callers = high + WINDOW;
  if (opcode == Q7_OP_ENTRY) {
    memcpy(callers, low, WINDOW);
    memcpy(low, high, WINDOW);
    memset(high, 0, WINDOW);
  } else if (q7_is_windowed_return(opcode)) {
    memcpy(high, low, WINDOW);
    memcpy(low, callers, WINDOW);
    memset(callers, 0, WINDOW);
  }
}

static void wait_for_operands(q7_scoreboard *pipeline, const q7_def_use *effects, unsigned count,
                              q7_cost *cost) {
  int longest = 0;
  for (unsigned slot = 0; slot < count; slot++)
    for (unsigned i = 0; i < effects[slot].reads.count; i++) {
      q7_resource_access read = effects[slot].reads.items[i];
      if (pipeline->resources[read.resource] - read.stage > longest) {
        longest = pipeline->resources[read.resource] - read.stage;
        cost->awaited = read.resource;
      }
    }
  add_stall(pipeline, cost, Q7_STALL_OPERAND, longest);
}

static void set_ready_time(q7_scoreboard *pipeline, uint8_t *wait, unsigned stage) {
  *wait = stage + 1;
  if (*wait > pipeline->all_results)
    pipeline->all_results = *wait;
}

static void write_results(q7_scoreboard *pipeline, q7_opcode opcode,
                          const q7_resource_accesses *writes) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  rotate_window(pipeline, opcode);
  for (unsigned i = 0; i < writes->count; i++)
    set_ready_time(pipeline, &pipeline->resources[writes->items[i].resource],
                   writes->items[i].stage);
  if (instruction->may_store)
    set_ready_time(pipeline, &pipeline->stores[0], q7_get_memory_def_stage(instruction));
}

static void add_branch_penalties(q7_scoreboard *pipeline, bool starts_loop, q7_events events,
                                 q7_cost *cost) {
  if (starts_loop)
    add_stall(pipeline, cost, Q7_STALL_LOOP,
              events & Q7_TAKEN ? Q7_LOOP_SKIP_PENALTY : Q7_LOOP_ENTRY_PENALTY);
  else if (events & Q7_MISPREDICTED)
    add_stall(pipeline, cost, Q7_STALL_MISPREDICT, Q7_MISPREDICT_PENALTY);
  else if (events & Q7_TAKEN)
    add_stall(pipeline, cost, Q7_STALL_TAKEN, Q7_TAKEN_PENALTY);
  if (events & Q7_TARGET_STRADDLES)
    add_stall(pipeline, cost, Q7_STALL_STRADDLE, Q7_STRADDLE_PENALTY);
}

q7_cost q7_issue_bundle(q7_scoreboard *pipeline, const q7_bundle *bundle, q7_events events,
                        const uint8_t *overlaps) {
  assert(bundle->format < q7_format_count);
  unsigned count = q7_formats[bundle->format].slot_count;
  q7_def_use effects[Q7_MAX_SLOTS];
  for (unsigned slot = 0; slot < count; slot++)
    q7_compute_def_use(&bundle->ops[slot], &effects[slot]);

  q7_cost cost = {.cycles = 1};
  wait_for_operands(pipeline, effects, count, &cost);
  bool starts_loop = false, is_blocked = false;
  for (unsigned slot = 0; slot < count; slot++) {
    q7_opcode opcode = bundle->ops[slot].opcode;
    if (overlaps && overlaps[slot])
      add_stall(pipeline, &cost, Q7_STALL_MEMORY,
                pipeline->stores[overlaps[slot] - 1] -
                    q7_get_memory_use_stage(&q7_instructions[opcode]));
    if (is_serializing(opcode))
      add_stall(pipeline, &cost, Q7_STALL_SERIALIZE, pipeline->all_results);
    starts_loop |= q7_starts_loop(&q7_instructions[opcode]);
    is_blocked |= is_division(opcode);
  }

  /* These hold up the whole bundle, so its results count from their end. */
  add_stall(pipeline, &cost, Q7_STALL_DIVIDE, is_blocked * Q7_DIVIDE_PENALTY);
  add_stall(pipeline, &cost, Q7_STALL_GATHER, events / Q7_BANK_CONFLICT);
  add_stall(pipeline, &cost, Q7_STALL_WINDOW,
            events % Q7_BANK_CONFLICT / Q7_WINDOW_MOVED * Q7_WINDOW_PENALTY);

  memmove(pipeline->stores + 1, pipeline->stores, Q7_STORE_HAZARD_DISTANCE - 1);
  pipeline->stores[0] = 0;
  for (unsigned slot = 0; slot < count; slot++)
    write_results(pipeline, bundle->ops[slot].opcode, &effects[slot].writes);
  advance_cycles(pipeline, 1);
  add_branch_penalties(pipeline, starts_loop, events, &cost);
  return cost;
}
