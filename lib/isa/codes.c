#include "lib/isa/codes.h"

#include <assert.h>

#include "q7_codes.inc"

const q7_format_code *q7_format_codes = default_format_codes;
const q7_slot_code *q7_slot_codes = default_slot_codes;
const q7_code *q7_codes = default_codes;
const uint16_t *q7_first_codes = default_first_codes;
const q7_run *q7_windows = default_windows;

bool q7_has_encodings(void) { return q7_codes; }

const q7_code *q7_get_placement_code(q7_opcode opcode, q7_slot_id slot) {
  assert(q7_instructions[opcode].slots >> slot & 1 && "the opcode is not allowed in the slot");
  q7_slot_set earlier = q7_instructions[opcode].slots & (((q7_slot_set)1 << slot) - 1);
  return &q7_codes[q7_first_codes[opcode] + __builtin_popcountll(earlier)];
}
