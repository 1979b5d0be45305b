/* Writes the current tables as the instruction-set block of a core file. */
#include "lib/isa/core_file.h"
#include "lib/isa/core_reader.h"

#include <inttypes.h>

void q7_write_core_word(FILE *out, q7_bits word) {
  if (word >> 64)
    fprintf(out, " 0x%" PRIx64 "%016" PRIx64, (uint64_t)(word >> 64), (uint64_t)word);
  else
    fprintf(out, " 0x%" PRIx64, (uint64_t)word);
}

const q7_run *q7_write_bit_list(FILE *out, const q7_run *run) {
  if (!run->width)
    fputs(" -", out);
  for (char separator = ' '; run->width; run++, separator = ',') {
    fprintf(out, "%c%d", separator, run->first);
    if (run->width > 1)
      fprintf(out, "-%d", run->first + run->width - 1);
  }
  return run + 1;
}

static void write_slot_name(FILE *out, const char *keyword, q7_slot_id slot) {
  fprintf(out, "%s %s_S%d", keyword, q7_formats[q7_slots[slot].format].name,
          q7_slots[slot].position);
}

static void write_format(FILE *out, q7_format_id id) {
  const q7_format *format = &q7_formats[id];
  const q7_format_code *code = &q7_format_codes[id];
  if (code->pattern & ~code->mask) /* the core lacks it */
    return;
  fprintf(out, "format %s %d", format->name, format->bytes);
  if (q7_has_encodings()) {
    q7_write_core_word(out, code->mask);
    q7_write_core_word(out, code->pattern | code->ignored_ones);
  }
  for (unsigned position = 0; position < format->slot_count; position++) {
    write_slot_name(out, "\nslot", format->first_slot + position);
    if (q7_has_encodings())
      q7_write_bit_list(out, q7_slot_codes[format->first_slot + position].bits);
  }
  fputc('\n', out);
}

static void write_operand(FILE *out, const q7_operand *operand) {
  const q7_range *range = &operand->range;
  if (operand->file == Q7_IMMEDIATE)
    fprintf(out, " %s", q7_origin_keywords[range->origin]);
  else
    fprintf(out, " %s%s:%s", operand->is_read ? "in" : "", operand->is_written ? "out" : "",
            q7_files[operand->file].name);
  for (unsigned i = 0; i < range->choice_count; i++)
    fprintf(out, i ? ",%d" : ":=%d", range->choices[i]);
  bool is_whole_file = operand->file != Q7_IMMEDIATE && !range->bias && !range->is_negated &&
                       range->step == 1 &&
                       range->max - range->min + 1 == q7_files[operand->file].count;
  if (range->step && !range->choice_count && !is_whole_file)
    fprintf(out, ":%d,%d,%d,%d", range->min, range->max,
            range->is_negated ? -range->step : range->step, range->bias);
}

/* The bits that the decoder does not test, those of the operands included. */
static uint64_t find_untested_bits(const q7_code *code, q7_slot_id slot) {
  for (const q7_code_group *group = q7_slot_codes[slot].groups;; group++)
    for (unsigned i = 0; i < group->count; i++)
      if (&q7_codes[group->codes[i]] == code)
        return group->operand_mask;
}

static void write_code(FILE *out, q7_opcode opcode, q7_slot_id slot) {
  const q7_code *code = q7_get_placement_code(opcode, slot);
  q7_write_core_word(out, code->word);
  const q7_run *first = &q7_windows[code->windows], *end = first;
  for (unsigned i = 0; i < q7_instructions[opcode].operand_count; i++)
    end = q7_write_bit_list(out, end);
  uint64_t ignored = find_untested_bits(code, slot);
  for (const q7_run *run = first; run < end; run++)
    ignored &= ~(((1ULL << run->width) - 1) << run->first);
  if (ignored)
    fprintf(out, " ignore=0x%" PRIx64, ignored);
}

static void write_opcode(FILE *out, q7_opcode opcode) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  fprintf(out, "opcode %s", instruction->mnemonic);
  for (unsigned i = 0; i < instruction->operand_count && q7_has_encodings(); i++)
    write_operand(out, &instruction->operands[i]);
  for (q7_slot_set slots = instruction->slots; slots; slots &= slots - 1) {
    write_slot_name(out, "\nin", __builtin_ctzll(slots));
    if (q7_has_encodings())
      write_code(out, opcode, __builtin_ctzll(slots));
  }
  fputc('\n', out);
}

void q7_write_instruction_set(FILE *out) {
  fprintf(out, "isa %s\n", q7_has_encodings() ? "encodings" : "slots");
  for (const q7_file *file = q7_files; file < q7_files + q7_file_limit; file++)
    if (file->count)
      fprintf(out, "regfile %s %s %d %d\n", file->name, file->prefix, file->count, file->bits);
  for (q7_format_id format = 0; format < q7_format_count; format++)
    write_format(out, format);
  unsigned placement_count = 0;
  for (q7_opcode opcode = 0; opcode < q7_opcode_limit; opcode++)
    if (q7_instructions[opcode].slots) {
      write_opcode(out, opcode);
      placement_count += __builtin_popcountll(q7_instructions[opcode].slots);
    }
  fprintf(out, "end %u\n", placement_count);
}
