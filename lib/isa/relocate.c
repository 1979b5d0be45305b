#include "lib/isa/relocate.h"

#include <assert.h>

int q7_find_relocated_operand(const q7_instruction *instruction) {
  int index = instruction->operand_count - 1;
  while (index >= 0 && instruction->operands[index].file != Q7_IMMEDIATE)
    index--;
  return index;
}

int32_t q7_get_placeholder_value(const q7_operand *operand) {
  return q7_is_in_range(&operand->range, 0) ? 0 : operand->range.min;
}

bool q7_set_immediate(q7_op *op, unsigned operand, int64_t value, uint32_t pc) {
  assert(operand < q7_instructions[op->opcode].operand_count);
  const q7_range *range = &q7_instructions[op->opcode].operands[operand].range;
  if (value < INT32_MIN || value > UINT32_MAX)
    return false;
  /* Arithmetic is on 32 bits, so 0xffffffff is -1. */
  op->operands[operand] = (int32_t)((uint32_t)value - q7_get_origin_address(range->origin, pc));
  return q7_is_in_range(range, op->operands[operand]);
}
