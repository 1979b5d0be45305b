#include "lib/isa/bundle.h"

q7_rules q7_unrestricted_rules = {(1 << Q7_FORMAT_COUNT) - 1, NULL};

static bool assign_distinct_slots(const unsigned *choices, unsigned count, unsigned taken,
                                  unsigned required, uint8_t *position) {
  if (count == 0)
    return !(required & ~taken);
  for (unsigned open = choices[0] & ~taken; open; open &= open - 1) {
    position[0] = (uint8_t)__builtin_ctz(open);
    if (assign_distinct_slots(choices + 1, count - 1, taken | 1U << position[0], required,
                              position + 1))
      return true;
  }
  return false;
}

q7_assignment_status q7_assign_slots(const q7_rules *rules, const q7_opcode *opcodes,
                                     unsigned count, q7_slot_assignment *layout) {
  unsigned units = 0;
  for (unsigned i = 0; i < count; i++)
    units += q7_instructions[opcodes[i]].memory_units;
  if (units > Q7_MEMORY_UNITS)
    return Q7_TOO_MANY_ACCESSES;

  for (unsigned formats = rules->formats; formats; formats &= formats - 1) {
    q7_slot_assignment found = {.format = __builtin_ctz(formats)};
    if (count > q7_formats[found.format].slot_count)
      continue;
    unsigned choices[Q7_MAX_SLOTS];
    for (unsigned i = 0; i < count; i++)
      choices[i] = q7_get_slot_positions(q7_get_allowed_slots(rules, opcodes[i]), found.format);
    if (!assign_distinct_slots(choices, count, 0, q7_formats[found.format].required_positions,
                               found.position))
      continue;
    if (layout)
      *layout = found;
    return Q7_LEGAL;
  }
  return Q7_NO_FORMAT;
}

/* Whether one of the operation's first `limit` operands writes the register. */
static bool writes_register(const q7_op *op, unsigned limit, q7_file_id file, int32_t number) {
  const q7_operand *operands = q7_instructions[op->opcode].operands;
  for (unsigned i = 0; i < limit; i++)
    if (operands[i].is_written && operands[i].file == file && op->operands[i] == number)
      return true;
  return false;
}

bool q7_find_write_conflict(const q7_op *ops, unsigned count, q7_write_conflict *conflict) {
  for (unsigned second = 0; second < count; second++) {
    const q7_instruction *later = &q7_instructions[ops[second].opcode];
    for (unsigned first = 0; first <= second; first++) {
      const q7_instruction *earlier = &q7_instructions[ops[first].opcode];
      for (unsigned i = 0; i < later->operand_count; i++)
        if (later->operands[i].is_written &&
            writes_register(&ops[first], first == second ? i : earlier->operand_count,
                            later->operands[i].file, ops[second].operands[i])) {
          *conflict = (q7_write_conflict){first, second, (int)i, Q7_STATE_COUNT};
          return true;
        }
      q7_state_set shared = first == second ? 0 : earlier->writes & later->writes;
      if (shared) {
        *conflict = (q7_write_conflict){first, second, -1, __builtin_ctz(shared)};
        return true;
      }
    }
  }
  return false;
}
