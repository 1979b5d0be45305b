#include "lib/isa/print.h"

#include <string.h>

/* printf here would be most of a disassembler's time. */
char *q7_put_number(char *out, uint32_t value, unsigned base) {
  char digits[32], *first = digits + sizeof digits;
  do
    *--first = "0123456789abcdef"[value % base];
  while (value /= base);
  return mempcpy(out, first, digits + sizeof digits - first);
}

char *q7_put_operand(char *out, const q7_operand *operand, int32_t value, uint32_t pc) {
  if (operand->file != Q7_IMMEDIATE)
    return q7_put_number(stpcpy(out, q7_files[operand->file].prefix), value, 10);
  bool is_half_word = operand->range.max == UINT16_MAX && value > UINT8_MAX;
  if (q7_is_code_address(operand) || is_half_word)
    return q7_put_number(stpcpy(out, "0x"),
                         q7_get_origin_address(operand->range.origin, pc) + value, 16);
  return value < 0 ? q7_put_number(stpcpy(out, "-"), -(uint32_t)value, 10)
                   : q7_put_number(out, value, 10);
}

static char *append_op(char *out, const q7_op *op, uint32_t pc) {
  const q7_instruction *instruction = &q7_instructions[op->opcode];
  out = stpcpy(out, instruction->mnemonic);
  for (unsigned i = 0; i < instruction->operand_count; i++)
    out =
        q7_put_operand(stpcpy(out, i ? ", " : " "), &instruction->operands[i], op->operands[i], pc);
  *out = '\0';
  return out;
}

size_t q7_print_op(const q7_op *op, uint32_t pc, char text[Q7_TEXT_SIZE]) {
  return append_op(text, op, pc) - text;
}

size_t q7_print_bundle(const q7_bundle *bundle, uint32_t pc, char text[Q7_TEXT_SIZE]) {
  unsigned count = q7_formats[bundle->format].slot_count;
  if (!q7_is_bundle_format(bundle->format))
    return q7_print_op(bundle->ops, pc, text);
  char *out = text;
  for (unsigned i = 0; i < count; i++)
    out = append_op(stpcpy(out, i ? "; " : "{ "), &bundle->ops[i], pc);
  return stpcpy(out, " }") - text;
}

bool q7_find_code_address(const q7_op *op, uint32_t pc, uint32_t *address) {
  const q7_instruction *instruction = &q7_instructions[op->opcode];
  for (unsigned i = 0; i < instruction->operand_count; i++)
    if (q7_is_code_address(&instruction->operands[i])) {
      *address = q7_get_origin_address(instruction->operands[i].range.origin, pc) + op->operands[i];
      return true;
    }
  return false;
}
