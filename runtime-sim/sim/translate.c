#include "runtime-sim/sim/translate.h"

#include "lib/isa/decode.h"
#include "runtime-sim/sim/access.h"
#include "runtime-sim/sim/check.h"
#include "runtime-sim/sim/clock.h"
#include "runtime-sim/sim/gdb_stub.h"
#include "runtime-sim/sim/handlers.h"
#include "runtime-sim/sim/memory.h"
#include "runtime-sim/sim/memory_model.h"
#include "runtime-sim/sim/observe.h"
#include "runtime-sim/sim/order.h"

#include <assert.h>
#include <search.h>
#include <string.h>

typedef struct {
  site *site;
  bool ends_loop, is_inside_block;
} code_address;

enum { CHUNK = 1 << 16, WEAKLY_NOT_TAKEN = 1 };
static code_address *chunks[CHUNK];
static handler *handlers[Q7_OPCODE_COUNT];
static handler *const *vector_handlers;

static code_address *get_address_entry(uint32_t pc) {
  code_address **chunk = &chunks[pc / CHUNK];
  if (!*chunk)
    *chunk = Q7_NEW(code_address, CHUNK);
  return &(*chunk)[pc % CHUNK];
}

site *find_site(uint32_t pc) { return get_address_entry(pc)->site; }

/* Q7_SIM_X86_LEVEL lets tests reach the builds that this host would not pick. */
static handler *const *choose_vector_handlers(void) {
  const char *limit = getenv("Q7_SIM_X86_LEVEL") ?: "4";
  if (*limit >= '4' && __builtin_cpu_supports("x86-64-v4"))
    return vector_handlers_v4;
  return *limit >= '3' && __builtin_cpu_supports("x86-64-v3") ? vector_handlers_v3
                                                              : vector_handlers_v1;
}

void choose_handlers(void) {
  vector_handlers = choose_vector_handlers();
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++) {
    const q7_instruction *instruction = &q7_instructions[opcode];
    handler *run = scalar_handlers[opcode] ?: control_handlers[opcode] ?: system_handlers[opcode] ?: vector_handlers[opcode];
    if (!run)
      continue;
    handlers[opcode] = run;
    q7_opcode forms[] = {instruction->narrow_form, instruction->wide_form, instruction->early_form};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
      if (forms[i] != Q7_NO_OPCODE && !handlers[forms[i]])
        handlers[forms[i]] = run;
  }
  handlers[Q7_OP_MOV_N] = handlers[Q7_OP_MOV_A];
}

unsigned count_fetchable_bytes(const machine *m, uint32_t pc) {
  unsigned size = Q7_MAX_BYTES;
  while (size && !get_guest_bytes(m, pc, size, Q7_ACCESS_READ))
    size--;
  return size;
}

/* The first opcode that only the core file describes, or Q7_NO_OPCODE. */
static q7_opcode find_opcode_without_record(const q7_bundle *bundle) {
  for (unsigned slot = 0; slot < q7_formats[bundle->format].slot_count; slot++)
    if (!q7_has_record(bundle->ops[slot].opcode))
      return bundle->ops[slot].opcode;
  return Q7_NO_OPCODE;
}

static site *get_site(machine *m, uint32_t pc) {
  code_address *entry = get_address_entry(pc);
  if (entry->site)
    return entry->site;
  site *here = entry->site = Q7_NEW(site, 1);
  *here = (site){pc, .history = WEAKLY_NOT_TAKEN, .older = m->newest_site};
  m->newest_site = here;
  unsigned size = count_fetchable_bytes(m, pc);
  memcpy(here->bytes, m->memory + pc, size);
  here->length = q7_decode_bundle(here->bytes, size, &here->bundle);
  if (here->length && find_opcode_without_record(&here->bundle) != Q7_NO_OPCODE)
    here->length = 0;
  q7_write_conflict conflict;
  if (here->length && q7_find_write_conflict(here->bundle.ops,
                                             q7_formats[here->bundle.format].slot_count, &conflict))
    here->length = 0;
  return here;
}

/* Drops the blocks that start before pc and run past it. */
static void drop_blocks_across(uint32_t pc) {
  for (uint32_t back = 1; back < MAX_BLOCK_BUNDLES * Q7_MAX_BYTES; back++) {
    site *first = find_site(pc - back);
    if (first && first->block && first->block->end > pc) {
      first->block->pc = STALE;
      first->block = NULL;
    }
  }
}

void end_blocks_at(uint32_t pc) {
  code_address *entry = get_address_entry(pc);
  if (entry->is_inside_block)
    drop_blocks_across(pc);
  entry->ends_loop = true;
  entry->is_inside_block = false;
}

void start_observing_accesses(machine *m) {
  if (m->observes_accesses)
    return;
  m->observes_accesses = true;
  for (site *here = m->newest_site; here; here = here->older)
    if (here->block) {
      here->block->pc = STALE;
      here->block = NULL;
    }
}

void invalidate_changed_code(machine *m) {
  for (site *here = m->newest_site; here; here = here->older) {
    unsigned size = here->length ?: Q7_MAX_BYTES;
    const void *bytes = get_guest_bytes(m, here->pc, size, Q7_ACCESS_READ);
    if (bytes && memcmp(bytes, here->bytes, size) != 0 && find_site(here->pc) == here) {
      drop_blocks_across(here->pc);
      if (here->block)
        here->block->pc = STALE;
      get_address_entry(here->pc)->site = NULL;
    }
  }
}

static HANDLER(report_illegal_instruction) {
  const site *here = op->site;
  m->current = op;
  if (!count_fetchable_bytes(m, here->pc))
    raise_fault(m, STATUS_OF(SIGSEGV), "jump to %s address 0x%08x",
                is_ram(m, here->pc) ? "protected" : "unmapped", here->pc);
  q7_bundle bundle;
  q7_opcode opcode = q7_decode_bundle(here->bytes, Q7_MAX_BYTES, &bundle)
                         ? find_opcode_without_record(&bundle)
                         : Q7_NO_OPCODE;
  if (opcode != Q7_NO_OPCODE)
    raise_fault(m, STATUS_OF(SIGILL),
                "cannot simulate %s at 0x%08x: the core file gives only its encoding",
                q7_instructions[opcode].mnemonic, here->pc);
  char text[3 * Q7_MAX_BYTES + 1];
  for (unsigned i = 0; i < (q7_decode_length(here->bytes, Q7_MAX_BYTES) ?: 3); i++)
    sprintf(text + 3 * i, " %02x", here->bytes[i]);
  raise_fault(m, STATUS_OF(SIGILL), "illegal instruction at 0x%08x:%s", here->pc, text);
}

static HANDLER(report_unverified_result) {
  q7_opcode opcode = op->operands[0];
  m->current = op;
  raise_fault(m, STATUS_OF(SIGILL), "the result of %s is not established; %s",
              q7_instructions[opcode].mnemonic,
              handlers[opcode] ? "--guess-unverified runs the documented guess"
                               : "there is no guess to run");
}

static HANDLER(begin_gather) {
  m->element_count = 0;
  memset(m->bank_loads, 0, sizeof m->bank_loads);
  GO_TO(op + 1);
}

static HANDLER(end_gather) {
  uint8_t busiest = 1;
  for (unsigned bank = 0; bank < Q7_SUB_BANKS; bank++)
    busiest = __builtin_elementwise_max(busiest, m->bank_loads[bank]);
  m->events = (busiest - 1) * Q7_BANK_CONFLICT;
  GO_TO(op + 1);
}

static HANDLER(copy_register) {
  memcpy(REGISTER(0), REGISTER(1), IMM(2));
  GO_TO(op + 1);
}

static HANDLER(copy_vector) {
  *(q7_vector *)REGISTER(0) = *(const q7_vector *)REGISTER(1);
  GO_TO(op + 1);
}

static handler *choose_copy_handler(uint32_t size) {
  return size == sizeof(uint32_t)    ? handlers[Q7_OP_MOV_A]
         : size == sizeof(q7_vector) ? copy_vector
                                     : copy_register;
}

/* A block while it is built. */
typedef struct {
  site *sites[MAX_BLOCK_BUNDLES];
  step steps[MAX_BLOCK_BUNDLES * Q7_MAX_SLOTS * 2 * (Q7_MAX_OPERANDS + 2) + 4];
  timed_access accesses[MAX_BLOCK_BUNDLES * Q7_MAX_SLOTS];
  unsigned bundle_count, step_count, access_count, timed_loads;
  unsigned
      after_store; /* one past the last bundle with a vector store; earlier blocks count as 0 */
} block_builder;

static step *add_step(block_builder *d, handler *run, site *here) {
  assert(d->step_count < sizeof d->steps / sizeof *d->steps);
  step *added = &d->steps[d->step_count++];
  *added = (step){run, .site = here};
  return added;
}

static void record_access(block_builder *d, const q7_instruction *instruction, unsigned slot) {
  timed_access access = {&d->steps[d->step_count - 1], d->bundle_count, slot, 0};
  if (instruction->may_store && q7_is_vector_access(instruction)) {
    d->after_store = d->bundle_count + 1;
  } else {
    access.hazard_distance = q7_get_store_hazard_distance(instruction);
    if (!instruction->may_load || d->bundle_count - d->after_store >= access.hazard_distance)
      return;
    d->timed_loads++;
  }
  d->accesses[d->access_count++] = access;
}

/* System instructions are left out: windows.c observes its own spills. */
static void add_access_observer(block_builder *d, const q7_instruction *instruction, site *here) {
  bool is_gather = q7_is_gather_or_scatter(instruction);
  if (!(instruction->may_load || instruction->may_store || is_gather) ||
      q7_is_control(instruction) || system_handlers[instruction - q7_instructions])
    return;
  int32_t kind = instruction->may_store     ? ACCESS_IS_STORE
                 : instruction->is_aligning ? ACCESS_IS_ALIGNING_LOAD
                                            : 0;
  add_step(d, observe_access, here)->operands[0] = kind | (is_gather ? ACCESS_IS_GATHER : 0);
}

static int compare_constants(const void *a, const void *b) { return memcmp(a, b, sizeof(int32_t)); }

static int32_t intern_constant(machine *m, int32_t value) {
  static size_t count;
  if (count == MAX_CONSTANTS)
    q7_report_fatal_error("more than %d different vector immediates", MAX_CONSTANTS);
  return (char *)lsearch(&value, m->registers.constants, &count, sizeof value, compare_constants) -
         (char *)m;
}

static void add_bundle(machine *m, block_builder *d, site *here) {
  assert(d->bundle_count < MAX_BLOCK_BUNDLES);
  bundle_order order = order_bundle(&here->bundle);
  int32_t operands[Q7_MAX_SLOTS][Q7_MAX_OPERANDS] = {0};
  for (unsigned n = 0; n < order.count; n++) {
    unsigned slot = order.slots[n];
    const q7_op *op = &here->bundle.ops[slot];
    const q7_instruction *instruction = &q7_instructions[op->opcode];
    for (unsigned i = 0; i < instruction->operand_count; i++) {
      const q7_operand *operand = &instruction->operands[i];
      if (operand->file == Q7_IMMEDIATE) {
        operands[n][i] = op->operands[i] + q7_get_origin_address(operand->range.origin, here->pc);
        if (vector_handlers[op->opcode])
          operands[n][i] = intern_constant(m, operands[n][i]);
        continue;
      }
      register_span span = find_register(operand->file, op->operands[i]);
      operands[n][i] = span.offset;
      if (order.copied[slot] >> i & 1) {
        operands[n][i] =
            offsetof(registers, spare) + (n * Q7_MAX_OPERANDS + i) * sizeof *m->registers.spare;
        step *check = m->options.checks_memory ? add_step(d, NULL, here) : NULL;
        step *copy = add_step(d, choose_copy_handler(span.size), here);
        memcpy(copy->operands, (int32_t[]){operands[n][i], span.offset, span.size},
               3 * sizeof(int32_t));
        if (check)
          prepare_check(check, Q7_NO_OPCODE, slot, false);
      }
    }
  }

  for (unsigned n = 0; n < order.count; n++) {
    q7_opcode opcode = here->bundle.ops[order.slots[n]].opcode;
    const q7_instruction *instruction = &q7_instructions[opcode];
    if (!handlers[opcode] ||
        (instruction->evidence == Q7_EVIDENCE_UNKNOWN && !m->options.runs_unverified)) {
      add_step(d, report_unverified_result, here)->operands[0] = opcode;
      continue;
    }
    if (q7_is_gather_or_scatter(instruction))
      add_step(d, begin_gather, here);
    step *check = m->options.checks_memory ? add_step(d, NULL, here) : NULL;
    memcpy(add_step(d, handlers[opcode], here)->operands, operands[n], sizeof operands[n]);
    if (check)
      prepare_check(check, opcode, order.slots[n], vector_handlers[opcode]);
    if (q7_is_gather_or_scatter(instruction))
      add_step(d, end_gather, here);
    else
      record_access(d, instruction, order.slots[n]);
    if (m->observes_accesses)
      add_access_observer(d, instruction, here);
    if (q7_starts_loop(instruction))
      end_blocks_at(operands[n][1]);
  }
  d->sites[d->bundle_count++] = here;
}

static bool has_op(const site *here, bool (*test)(const q7_instruction *)) {
  for (unsigned slot = 0; slot < q7_formats[here->bundle.format].slot_count; slot++)
    if (test(&q7_instructions[here->bundle.ops[slot].opcode]))
      return true;
  return false;
}

static bool is_system(const q7_instruction *instruction) {
  return system_handlers[instruction - q7_instructions];
}

static bool may_change_frame(const q7_instruction *instruction) {
  return instruction->is_call || instruction->is_return ||
         instruction == &q7_instructions[Q7_OP_JX];
}

/* Returns the address after the last bundle. */
static uint32_t add_bundles(machine *m, block_builder *d, site *here) {
  unsigned limit = m->options.trace ? 1 : MAX_BLOCK_BUNDLES;
  for (;;) {
    add_bundle(m, d, here);
    uint32_t pc = here->pc + here->length;
    if (has_op(here, q7_is_control))
      return pc;
    code_address *entry = get_address_entry(pc);
    site *next = get_site(m, pc);
    if (has_op(here, is_system) || has_op(here, q7_is_gather_or_scatter) ||
        d->bundle_count == limit || d->timed_loads + Q7_MEMORY_UNITS > MAX_TIMED_LOADS ||
        entry->ends_loop || !next->length || has_op(next, is_system)) {
      add_step(d, run_fall_through, here);
      return pc;
    }
    entry->is_inside_block = true;
    here = next;
  }
}

static block *finish_block(machine *m, const block_builder *d, const site *first, uint32_t end) {
  static uint64_t block_count;
  static block stale_block = {.pc = STALE};
  block *result = q7_allocate_array(1, sizeof *result + d->step_count * sizeof(step) +
                                           d->bundle_count * sizeof(site *) +
                                           d->access_count * sizeof(timed_access));
  site **sites = (site **)(result->steps + d->step_count);
  *result = (block){
      .pc = first->pc,
      .key = block_count++ << BLOCK_SHIFT,
      .end = end,
      .bundle_count = d->bundle_count,
      .access_count = d->access_count,
      .on_arrival = q7_crosses_fetch_line(first->pc, first->length) ? Q7_TARGET_STRADDLES : 0,
      .has_vector_store = d->after_store,
      .is_observed = m->options.trace ||
                     (d->bundle_count && has_op(d->sites[d->bundle_count - 1], may_change_frame)),
      .next = &stale_block,
      .target = &stale_block,
      .cached_transitions = {[0 ... CACHED_TRANSITIONS - 1] = &no_transition},
      .sites = sites,
      .accesses = (timed_access *)(sites + d->bundle_count),
  };
  for (unsigned i = 0; i < d->step_count; i++) {
    result->steps[i] = d->steps[i];
    result->steps[i].block = result;
  }
  for (step *at = result->steps; at + 1 < result->steps + d->step_count; at++) {
    handler *both = find_fused_handler(at[0].run, at[1].run);
    if (both)
      at++->run = both;
  }
  for (unsigned i = 0; i < d->bundle_count; i++)
    sites[i] = d->sites[i];
  for (unsigned i = 0; i < d->access_count; i++) {
    result->accesses[i] = d->accesses[i];
    result->accesses[i].step = result->steps + (d->accesses[i].step - d->steps);
  }
  return result;
}

block *get_block(machine *m, uint32_t pc) {
  site *first = get_site(m, pc);
  if (first->block)
    return first->block;
  static block_builder d;
  d.bundle_count = d.step_count = d.access_count = d.timed_loads = d.after_store = 0;
  if (m->options.serves_gdb)
    add_step(&d, poll_debugger, first)->operands[0] = has_breakpoint(pc);
  if (m->options.trace || m->options.callgrind_path || m->options.timeline)
    add_step(&d, observe_block, first);
  if (m->options.has_memory_model && pc >= Q7_SYSTEM_RAM)
    add_step(&d, fetch_block, first);
  if (!first->length)
    add_step(&d, report_illegal_instruction, first);
  return first->block = finish_block(m, &d, first, first->length ? add_bundles(m, &d, first) : pc);
}
