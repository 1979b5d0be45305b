/* Checks the overlay's tables before any of its functions is called. */
#include "lib/tools/overlay/import/import.h"

#include <string.h>

enum { MAX_TABLE_ENTRIES = 65535, MAX_NAME_LENGTH = 63 };

static void validate_count(const char *what, int count, int min, int max) {
  if (count < min || count > max)
    q7_report_fatal_error("unsupported overlay: it has %d %s; the range is %d to %d", count, what,
                          min, max);
}

static void validate_index(const char *owner, const char *what, int index, int count) {
  REQUIRE_CONSISTENT(index >= 0 && index < count, "%s refers to %s %d of %d", owner, what, index,
                     count);
}

/* A name becomes a token of the core file. */
static void validate_name(const char *what, int index, const char *name) {
  static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.";
  REQUIRE_CONSISTENT(name && *name && !name[strspn(name, allowed)] &&
                         strlen(name) <= MAX_NAME_LENGTH,
                     "the name of %s %d is not an identifier of at most %d characters", what, index,
                     MAX_NAME_LENGTH);
}

static void validate_format(const xtensa_isa_internal *tables, int index) {
  const xtensa_format_internal *format = &tables->formats[index];
  validate_name("format", index, format->name);
  validate_count(q7_format_text("bytes in format %s", format->name), format->length, 1,
                 tables->max_bytes);
  validate_count(q7_format_text("slots in format %s", format->name), format->slot_count, 1,
                 Q7_MAX_SLOTS);
  REQUIRE_CONSISTENT(format->encode && format->slots, "format %s is incomplete", format->name);
  for (int i = 0; i < format->slot_count; i++) {
    validate_index(format->name, "slot", format->slots[i], tables->slot_count);
    const xtensa_slot_internal *slot = &tables->slots[format->slots[i]];
    REQUIRE_CONSISTENT(slot->extract && slot->insert && slot->field_getters &&
                           slot->field_setters && slot->decode_opcode,
                       "slot %d of format %s is incomplete", i, format->name);
  }
}

static void validate_operand(const xtensa_isa_internal *tables, const char *mnemonic,
                             const xtensa_arg_internal *argument) {
  validate_index(mnemonic, "operand", argument->target.index, tables->operand_count);
  const xtensa_operand_internal *operand = &tables->operands[argument->target.index];
  REQUIRE_CONSISTENT(argument->direction && strchr("ioms", argument->direction),
                     "an operand of %s has the direction %d", mnemonic, argument->direction);
  if (operand->flags & XTENSA_OPERAND_IS_INVISIBLE)
    return;
  validate_index(mnemonic, "field", operand->field, tables->field_count);
  if (operand->flags & XTENSA_OPERAND_IS_REGISTER)
    validate_index(mnemonic, "register file", operand->file, tables->file_count);
  REQUIRE_CONSISTENT(!operand->encode == !operand->decode &&
                         (operand->to_address || !(operand->flags & XTENSA_OPERAND_IS_PCRELATIVE)),
                     "an operand of %s is incomplete", mnemonic);
}

static void validate_opcode(const xtensa_isa_internal *tables, int index) {
  const xtensa_opcode_internal *opcode = &tables->opcodes[index];
  validate_name("opcode", index, opcode->mnemonic);
  validate_index(opcode->mnemonic, "iclass", opcode->iclass, tables->iclass_count);
  const xtensa_iclass_internal *iclass = &tables->iclasses[opcode->iclass];
  REQUIRE_CONSISTENT(opcode->encoders && (iclass->operands || !iclass->operand_count),
                     "opcode %s is incomplete", opcode->mnemonic);
  for (int i = 0; i < iclass->operand_count; i++)
    validate_operand(tables, opcode->mnemonic, &iclass->operands[i]);
}

void validate_tables(const xtensa_isa_internal *tables) {
  validate_count("bytes in its longest format", tables->max_bytes, 3, Q7_MAX_BYTES);
  validate_count("formats", tables->format_count, 1, MAX_TABLE_ENTRIES);
  validate_count("register files", tables->file_count, 1, MAX_TABLE_ENTRIES);
  validate_count("opcodes", tables->opcode_count, 1, MAX_TABLE_ENTRIES);
  REQUIRE_CONSISTENT(tables->formats && tables->decode_format && tables->decode_length &&
                         tables->slots && tables->operands && tables->iclasses && tables->opcodes &&
                         tables->files,
                     "xtensa_modules is incomplete");
  for (int i = 0; i < tables->file_count; i++) {
    validate_name("register file", i, tables->files[i].name);
    validate_name("register file", i, tables->files[i].prefix);
    validate_index(tables->files[i].name, "register file", tables->files[i].parent,
                   tables->file_count);
  }
  for (int i = 0; i < tables->format_count; i++)
    validate_format(tables, i);
  for (int i = 0; i < tables->opcode_count; i++)
    validate_opcode(tables, i);
}

int count_registers(const xtensa_regfile_internal *file) {
  /* The overlay counts the physical registers behind the window. */
  const q7_file *window = &q7_files[Q7_FILE_AR];
  return strcmp(file->prefix, window->prefix) ? file->count : window->count;
}
