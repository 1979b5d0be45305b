#include "lib/isa/codes.h"

#include <assert.h>
#include <string.h>

/* Spreads the value over a list of runs, and leaves *runs after that list. */
static q7_bits deposit_field(uint64_t value, const q7_run **runs) {
  q7_bits bits = 0;
  const q7_run *run = *runs;
  for (; run->width; value >>= run++->width)
    bits |= (q7_bits)(value & ((1ULL << run->width) - 1)) << run->first;
  *runs = run + 1;
  return bits;
}

static int64_t encode_operand(const q7_operand *operand, int32_t value) {
  if (!operand->range.step)
    return value;
  for (int i = 0; i < operand->range.choice_count; i++)
    if (operand->range.choices[i] == value)
      return i;
  return q7_scale_immediate(&operand->range, value);
}

static uint64_t encode_op(const q7_op *op, q7_slot_id slot) {
  const q7_instruction *instruction = &q7_instructions[op->opcode];
  const q7_code *code = q7_get_placement_code(op->opcode, slot);
  const q7_run *windows = &q7_windows[code->windows];
  uint64_t word = code->word;
  for (unsigned i = 0; i < instruction->operand_count; i++)
    word |= (uint64_t)deposit_field(encode_operand(&instruction->operands[i], op->operands[i]),
                                    &windows);
  return word;
}

void q7_fill_bundle(const q7_slot_assignment *layout, const q7_op *ops, unsigned count,
                    q7_bundle *bundle) {
  assert(count <= q7_formats[layout->format].slot_count);
  bundle->format = layout->format;
  for (unsigned i = 0; i < Q7_MAX_SLOTS; i++)
    bundle->ops[i] = (q7_op){.opcode = Q7_OP_NOP};
  for (unsigned i = 0; i < count; i++)
    bundle->ops[layout->position[i]] = ops[i];
}

unsigned q7_encode_bundle(const q7_bundle *bundle, uint8_t bytes[Q7_MAX_BYTES]) {
  const q7_format *format = &q7_formats[bundle->format];
  q7_bits bits =
      q7_format_codes[bundle->format].pattern | q7_format_codes[bundle->format].ignored_ones;
  for (unsigned i = 0; i < format->slot_count; i++) {
    const q7_run *runs = q7_slot_codes[format->first_slot + i].bits;
    bits |= deposit_field(encode_op(&bundle->ops[i], format->first_slot + i), &runs);
  }
  memcpy(bytes, &bits, format->bytes);
  return format->bytes;
}

q7_match q7_get_placement_match(q7_opcode opcode, q7_slot_id slot) {
  return q7_get_placement_code(opcode, slot)->match;
}

q7_match q7_get_bundle_match(const q7_bundle *bundle) {
  const q7_format *format = &q7_formats[bundle->format];
  q7_match worst = Q7_MATCH_EXACT;
  for (unsigned i = 0; i < format->slot_count; i++) {
    q7_match match = q7_get_placement_match(bundle->ops[i].opcode, format->first_slot + i);
    worst = match > worst ? match : worst;
  }
  return worst;
}
