#include "runtime-sim/sim/order.h"

#include "lib/timing/def_use.h"

/* Above the bits of the operands: something that a copy cannot stand in for. */
enum { UNCOPYABLE = 1 << Q7_MAX_OPERANDS };

/* What the reader would lose if the writer ran first. */
static unsigned find_clobbered_operands(const q7_op *writer, const q7_op *reader) {
  const q7_instruction *first = &q7_instructions[writer->opcode];
  if (q7_is_control(first) || (first->may_store && q7_instructions[reader->opcode].may_load))
    return UNCOPYABLE;
  q7_def_use writing, reading;
  q7_compute_def_use(writer, &writing);
  q7_compute_def_use(reader, &reading);
  unsigned operands = 0;
  for (unsigned w = 0; w < writing.writes.count; w++)
    for (unsigned r = 0; r < reading.reads.count; r++) {
      q7_resource_access read = reading.reads.items[r];
      if (read.resource == writing.writes.items[w].resource)
        operands |= read.operand < 0 ? UNCOPYABLE : 1 << read.operand;
    }
  return operands;
}

bundle_order order_bundle(const q7_bundle *bundle) {
  unsigned count = q7_formats[bundle->format].slot_count, waiting = 0;
  for (unsigned slot = 0; slot < count; slot++)
    waiting |= !q7_is_nop(bundle->ops[slot].opcode) << slot;
#define FOR_WAITING(slot)                                                                          \
  for (unsigned slot = 0; slot < count; slot++)                                                    \
    if (waiting >> slot & 1)

  unsigned spoils[Q7_MAX_SLOTS][Q7_MAX_SLOTS] = {0};
  FOR_WAITING(writer) {
    FOR_WAITING(reader) {
      if (reader != writer)
        spoils[writer][reader] =
            find_clobbered_operands(&bundle->ops[writer], &bundle->ops[reader]);
    }
  }

  bundle_order order = {0};
  while (waiting) {
    unsigned best = 0, least = ~0U;
    FOR_WAITING(writer) {
      unsigned harm = 0;
      FOR_WAITING(reader) { harm |= spoils[writer][reader]; }
      if (harm < least)
        best = writer, least = harm;
    }
    waiting &= ~(1U << best);
    order.slots[order.count++] = best;
    FOR_WAITING(reader) { order.copied[reader] |= spoils[best][reader]; }
  }
  return order;
}
