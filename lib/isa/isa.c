#include "lib/isa/isa.h"

#include <stdlib.h>
#include <strings.h>

#include "q7_tables.inc"

const q7_file *q7_files = default_files;
const q7_format *q7_formats = default_formats;
const q7_slot *q7_slots = default_slots;
const q7_instruction *q7_instructions = default_instructions;
const uint16_t *q7_opcodes_by_mnemonic = default_opcodes_by_mnemonic;
unsigned q7_file_limit = Q7_FILE_COUNT, q7_format_count = Q7_FORMAT_COUNT,
         q7_slot_count = Q7_SLOT_COUNT, q7_opcode_limit = Q7_OPCODE_COUNT,
         q7_mnemonic_count = Q7_OPCODE_COUNT;

typedef struct {
  const char *text;
  size_t length;
} word;

static int compare_mnemonic(const void *key, const void *member) {
  const word *name = key;
  const char *mnemonic = q7_instructions[*(const uint16_t *)member].mnemonic;
  int order = strncasecmp(name->text, mnemonic, name->length);
  return order ? order : -(mnemonic[name->length] != '\0');
}

q7_opcode q7_find_mnemonic(const char *text, size_t length) {
  const uint16_t *found = bsearch(&(word){text, length}, q7_opcodes_by_mnemonic, q7_mnemonic_count,
                                  sizeof *found, compare_mnemonic);
  return found ? *found : Q7_NO_OPCODE;
}

bool q7_is_in_range(const q7_range *range, int64_t value) {
  for (unsigned i = 0; i < range->choice_count; i++)
    if (range->choices[i] == value)
      return true;
  return !range->choice_count && value >= range->min && value <= range->max &&
         (value - range->min) % range->step == 0;
}

bool q7_is_valid_register(const q7_operand *operand, int64_t number) {
  return number >= 0 && number < q7_files[operand->file].count &&
         (!operand->range.step || q7_is_in_range(&operand->range, number));
}

int q7_find_pointer_operand(const q7_instruction *instruction) {
  for (int i = 0; i < instruction->operand_count; i++)
    if (instruction->operands[i].is_pointer)
      return i;
  return -1;
}

uint32_t q7_get_origin_address(q7_origin origin, uint32_t pc) {
  switch (origin) {
  case Q7_ORIGIN_NEXT_WORD:
    return pc + 4;
  case Q7_ORIGIN_CALL_WORD:
    return (pc & ~3U) + 4;
  case Q7_ORIGIN_LITERAL_WORD:
    return (pc + 3) & ~3U;
  default:
    return 0;
  }
}
