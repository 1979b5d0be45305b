/* ResMII and RecMII: lower bounds on the cycles of one trip of a loop, or of a whole nest, for any
   schedule. */
#include "runtime-sim/inspector/listing.h"

#include "lib/timing/recurrence_mii.h"
#include "lib/timing/resource_mii.h"
#include "runtime-sim/inspector/formatting.h"

static unsigned get_node_index(const loop *l, int bundle_index, unsigned slot) {
  return (unsigned)(bundle_index - l->first) * Q7_MAX_SLOTS + slot;
}

static const char *describe_recurrence(const function *f, const dependence *carried,
                                       unsigned operation_count) {
  char buffer[Q7_RESOURCE_NAME_SIZE];
  const char *name = q7_get_resource_name(carried->resource, buffer);
  const char *mnemonic =
      q7_instructions
          [f->bundles.items[carried->bundle_index].bundle.ops[carried->producer_slot].opcode]
              .mnemonic;
  return operation_count == 1
             ? q7_format_text("loop-carried dependence on %s through %s", name, mnemonic)
             : q7_format_text("loop-carried dependence on %s through %u operations, ending in %s",
                              name, operation_count, mnemonic);
}

static void find_recurrence_mii(const function *f, loop *l) {
  Q7_LIST(q7_dependence_edge) edges = {0};
  Q7_LIST(dependence) dependences = {0}; /* by edge */
  Q7_FOR_EACH(index, l->path)
  Q7_FOR_EACH(d, f->bundles.items[*index].dependences) {
    Q7_APPEND(dependences) = *d;
    Q7_APPEND(edges) =
        (q7_dependence_edge){get_node_index(l, d->bundle_index, d->producer_slot),
                             get_node_index(l, *index, d->slot), d->latency, d->is_carried};
  }
  unsigned node_count = get_node_index(l, l->last + 1, 0), *cycle = Q7_NEW(unsigned, node_count);
  q7_recurrence_mii mii =
      q7_compute_recurrence_mii(edges.items, edges.count, node_count, 0, 1, cycle);
  for (unsigned index = 0; index < mii.edge_count; index++)
    if (dependences.items[cycle[index]].is_carried) {
      l->recurrence =
          (ii_bound){(double)mii.latency / mii.distance,
                     describe_recurrence(f, &dependences.items[cycle[index]], mii.edge_count)};
      return;
    }
}

/* An instruction that stands alone in a short format could have shared a bundle in this form. */
static q7_opcode get_bundled_form(q7_opcode opcode) {
  if (opcode == Q7_OP_MOV_N)
    return Q7_OP_MOV_A;
  if (q7_instructions[opcode].slots & (1ULL << Q7_SLOT_INST16A | 1ULL << Q7_SLOT_INST16B))
    for (q7_opcode full = 0; full < Q7_OPCODE_COUNT; full++)
      if (q7_instructions[full].narrow_form == opcode)
        return get_bundled_form(full);
  return q7_instructions[opcode].wide_form == Q7_NO_OPCODE ? opcode
                                                           : q7_instructions[opcode].wide_form;
}

static q7_mii compute_resource_mii(const q7_opcode *opcodes, size_t count) {
  q7_slot_requirements *requirements =
      q7_create_slot_requirements(&q7_unrestricted_rules, opcodes, count);
  q7_mii bound = q7_compute_resource_mii(requirements);
  q7_free_slot_requirements(requirements);
  return bound;
}

static void find_resource_mii(const function *f, loop *l) {
  Q7_LIST(q7_opcode) opcodes = {0};
  for (size_t n = 0; n < l->path.count; n++) {
    const decoded_bundle *r = &f->bundles.items[l->path.items[n]];
    for (unsigned slot = 0; slot < r->slot_count; slot++)
      if (!q7_is_nop(r->bundle.ops[slot].opcode))
        Q7_APPEND(opcodes) = get_bundled_form(r->bundle.ops[slot].opcode);
  }
  l->resource = (ii_bound){1, "a loop has at least one bundle"};
  if (!opcodes.count)
    return;
  q7_mii bound = compute_resource_mii(opcodes.items, opcodes.count);
  if (bound.numerator >= bound.denominator)
    l->resource =
        (ii_bound){(double)bound.numerator / bound.denominator, q7_format_text("%s", bound.reason)};
}

/* A long run is scaled down to a sample. Rounding down keeps the result a lower bound. */
uint64_t compute_nest_bound(const function *f, const loop *nest) {
  enum { SAMPLE_SIZE = 1 << 14 };
  static q7_opcode sample[SAMPLE_SIZE];
  uint64_t runs[Q7_OPCODE_COUNT] = {0}, total = 0;
  for (int i = nest->first; i <= nest->last; i++) {
    const decoded_bundle *r = &f->bundles.items[i];
    for (unsigned slot = 0; slot < r->slot_count && is_in_loop(f, i, nest); slot++)
      if (!q7_is_nop(r->bundle.ops[slot].opcode)) {
        runs[get_bundled_form(r->bundle.ops[slot].opcode)] += r->runs;
        total += r->runs;
      }
  }
  uint64_t scale = total / SAMPLE_SIZE + 1;
  size_t count = 0;
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
    for (uint64_t rest = runs[opcode] / scale; rest && count < SAMPLE_SIZE; rest--)
      sample[count++] = opcode;
  if (!count)
    return 0;
  q7_mii bound = compute_resource_mii(sample, count);
  return scale * bound.numerator / bound.denominator;
}

void find_bounds(const function *f, loop *l) {
  find_resource_mii(f, l);
  find_recurrence_mii(f, l);
}
