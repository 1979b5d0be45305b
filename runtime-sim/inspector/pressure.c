/* Register pressure and slot use. */
#include "runtime-sim/inspector/listing.h"

/* A bit for each register, by file. */
typedef struct {
  uint32_t reads[Q7_FILE_COUNT], writes[Q7_FILE_COUNT], live[Q7_FILE_COUNT];
} flow;

static void add_registers(uint32_t set[Q7_FILE_COUNT], const q7_resource_accesses *accesses) {
  for (unsigned i = 0; i < accesses->count; i++)
    if (accesses->items[i].resource < Q7_FIRST_STATE)
      set[accesses->items[i].resource / Q7_RESOURCES_PER_FILE] |=
          1U << accesses->items[i].resource % Q7_RESOURCES_PER_FILE;
}

static void add_bundle_registers(flow *sets, const decoded_bundle *r) {
  for (unsigned slot = 0; slot < r->slot_count; slot++) {
    q7_def_use effects;
    q7_compute_def_use(&r->bundle.ops[slot], &effects);
    add_registers(sets->reads, &effects.reads);
    add_registers(sets->writes, &effects.writes);
  }
}

/* Returns whether anything changed. */
static bool propagate_liveness(const function *f, flow *flows, int i) {
  const decoded_bundle *r = &f->bundles.items[i];
  bool has_changed = false;
  for (unsigned file = 0; file < Q7_FILE_COUNT; file++) {
    uint32_t after = 0;
    Q7_FOR_EACH(successor, r->successors) { after |= flows[*successor].live[file]; }
    if (get_first_instruction(r)->is_call)
      after &= file == Q7_FILE_AR ? (1U << Q7_WINDOW_REGISTERS) - 1 : 0;
    uint32_t live = flows[i].reads[file] | (after & ~flows[i].writes[file]);
    has_changed |= live != flows[i].live[file];
    flows[i].live[file] = live;
  }
  return has_changed;
}

void find_live_registers(function *f) {
  /* Each sweep carries values over one more backward branch; real code needs a few. */
  enum { MAX_SWEEPS = 32 };
  flow *flows = Q7_NEW(flow, f->bundles.count);
  for (size_t i = 0; i < f->bundles.count; i++)
    add_bundle_registers(&flows[i], &f->bundles.items[i]);
  bool has_changed = true;
  for (unsigned sweep = 0; has_changed && sweep < MAX_SWEEPS; sweep++) {
    has_changed = false;
    for (int i = (int)f->bundles.count - 1; i >= 0; i--)
      has_changed |= propagate_liveness(f, flows, i);
  }
  for (size_t i = 0; i < f->bundles.count; i++)
    for (unsigned file = 0; file < Q7_FILE_COUNT; file++)
      f->bundles.items[i].live[file] = __builtin_popcount(flows[i].live[file]);
}

usage measure_usage(const function *f, const loop *l) {
  usage total = {0};
  flow touched = {0};
  for (int i = l ? l->first : 0; i < (l ? l->last + 1 : (int)f->bundles.count); i++) {
    if (l && !is_in_loop(f, i, l))
      continue;
    const decoded_bundle *r = &f->bundles.items[i];
    add_bundle_registers(&touched, r);
    total.bundles += r->slot_count > 0;
    total.bytes += r->length;
    total.cycles += r->cycles;
    add_waits(&total.waits, r->waits);
    for (unsigned slot = 0; slot < r->slot_count; slot++)
      if (!q7_is_nop(r->bundle.ops[slot].opcode)) {
        total.ops++;
        total.slot_ops[slot]++;
      }
    for (unsigned file = 0; file < Q7_FILE_COUNT; file++)
      total.live[file] = __builtin_elementwise_max(total.live[file], r->live[file]);
  }
  for (unsigned file = 0; file < Q7_FILE_COUNT; file++)
    total.used[file] = __builtin_popcount(touched.reads[file] | touched.writes[file]);
  return total;
}
