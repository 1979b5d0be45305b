/* Reports how a core differs from the records. */
#include "lib/tools/overlay/import/import.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

typedef Q7_LIST(const char *) text_list;

typedef struct {
  bool has_opcode[Q7_OPCODE_COUNT], has_vector_opcode;
  text_list unknown, mismatched, other_directions, other_ranges;
  unsigned confirmed_count, confirmed_guess_count, added_count, removed_count;
} comparison;

static const char *describe_kind(const char *file_prefix, q7_origin origin) {
  static const char *const kinds[] = {[Q7_ORIGIN_ABSOLUTE] = "an immediate",
                                      [Q7_ORIGIN_NEXT_WORD] = "a branch target",
                                      [Q7_ORIGIN_CALL_WORD] = "a call target",
                                      [Q7_ORIGIN_LITERAL_WORD] = "a literal address"};
  return file_prefix ? q7_format_text("a register of file '%s'", file_prefix) : kinds[origin];
}

static const char *describe_difference(const core_opcode *opcode, unsigned operand,
                                       const char *actual, const char *expected) {
  return q7_format_text("%s: operand %u is %s; the record has %s", opcode->mnemonic, operand + 1,
                        actual, expected);
}

/* Returns NULL if the record describes the opcode. */
static const char *find_mismatch(const core_opcode *opcode, const q7_instruction *record) {
  if (opcode->operand_count != record->operand_count)
    return q7_format_text("%s: %u operands; the record has %u", opcode->mnemonic,
                          opcode->operand_count, record->operand_count);
  for (unsigned i = 0; i < opcode->operand_count; i++) {
    const core_operand *operand = &opcode->operands[i];
    const q7_operand *ours = &record->operands[i];
    const char *actual = describe_kind(operand->file_prefix, operand->map->origin);
    const char *expected = describe_kind(
        ours->file == Q7_IMMEDIATE ? NULL : q7_files[ours->file].prefix, ours->range.origin);
    if (strcmp(actual, expected) != 0)
      return describe_difference(opcode, i, actual, expected);
    if (operand->takes_whole_file && operand->map->max + 1 < q7_files[ours->file].count)
      return describe_difference(opcode, i, "in a smaller register file", expected);
    if (operand->is_written && !ours->is_written)
      return describe_difference(opcode, i, "written", "an input");
  }
  return NULL;
}

static bool has_same_values(const value_map *map, const q7_range *range) {
  int64_t step = map->step < 0 ? -(int64_t)map->step : map->step;
  if (!map->table.count && !range->choice_count)
    return map->min == range->min && map->max == range->max &&
           (step == range->step || map->min == map->max);
  int64_t count = map->table.count ?: ((int64_t)map->max - map->min) / step + 1;
  if (count != (range->choice_count ?: (range->max - range->min) / range->step + 1))
    return false;
  for (int64_t i = 0; i < count; i++)
    if (!q7_is_in_range(range, map->table.count ? map->table.items[i] : map->min + i * step))
      return false;
  return true;
}

static const char *describe_values(int32_t min, int32_t max, int64_t step, size_t table_size) {
  return table_size ? q7_format_text("one of %zu values from %d to %d", table_size, min, max)
                    : q7_format_text("%d to %d in steps of %ld", min, max, step < 0 ? -step : step);
}

static void compare_operands(comparison *result, const core_opcode *opcode,
                             const q7_instruction *record, FILE *output) {
  bool has_other_registers = false, uses_vector_unit = false;
  for (unsigned i = 0; i < opcode->operand_count; i++) {
    const core_operand *operand = &opcode->operands[i];
    const value_map *map = operand->map;
    const q7_operand *ours = &record->operands[i];
    const q7_range *range = &ours->range;
    if (ours->file == Q7_IMMEDIATE) {
      if (!has_same_values(map, range))
        Q7_APPEND(result->other_ranges) = describe_difference(
            opcode, i, describe_values(map->min, map->max, map->step, map->table.count),
            describe_values(range->min, range->max, range->step, range->choice_count));
      continue;
    }
    uses_vector_unit |= ours->file != Q7_FILE_AR && ours->file != Q7_FILE_BR;
    if (!operand->takes_whole_file) {
      has_other_registers = true;
      Q7_APPEND(result->other_ranges) = describe_difference(
          opcode, i,
          q7_format_text("a register number, %s",
                         describe_values(map->min, map->max, map->step, map->table.count)),
          "any register");
    }
    if (operand->is_read != ours->is_read || operand->is_written != ours->is_written) {
      has_other_registers = true;
      Q7_APPEND(result->other_directions) =
          describe_difference(opcode, i, get_direction_name(operand->is_read, operand->is_written),
                              get_direction_name(ours->is_read, ours->is_written));
    }
  }
  if (has_other_registers && uses_vector_unit)
    fprintf(output, "avoid %s\n", opcode->mnemonic);
}

static const q7_format *find_our_format(const char *name) {
  for (const q7_format *format = q7_formats; format < q7_formats + Q7_FORMAT_COUNT; format++)
    if (!strcasecmp(format->name, name))
      return format;
  return NULL;
}

static void compare_placements(comparison *result, const core_opcode *opcode,
                               const q7_instruction *record) {
  q7_slot_set slots = 0;
  Q7_FOR_EACH(placement, opcode->placements) {
    const q7_format *format = find_our_format(placement->slot->format_name);
    if (format && placement->slot->position < format->slot_count)
      slots |= (q7_slot_set)1 << (format->first_slot + placement->slot->position);
  }
  unsigned confirmed_count = __builtin_popcountll(slots & record->slots);
  result->confirmed_count += confirmed_count;
  result->confirmed_guess_count += __builtin_popcountll(slots & record->guessed_slots);
  result->added_count += opcode->placements.count - confirmed_count;
  result->removed_count += __builtin_popcountll(record->slots & ~slots);
}

static void compare_opcode(comparison *result, const core_opcode *opcode, bool has_operands,
                           FILE *output) {
  q7_opcode id = q7_find_mnemonic(opcode->mnemonic, strlen(opcode->mnemonic));
  if (id == Q7_NO_OPCODE) {
    Q7_APPEND(result->unknown) = opcode->mnemonic;
    return;
  }
  result->has_opcode[id] = true;
  result->has_vector_opcode |= !strncmp(opcode->mnemonic, "ivp_", strlen("ivp_"));
  const char *mismatch = has_operands ? find_mismatch(opcode, &q7_instructions[id]) : NULL;
  if (mismatch) {
    Q7_APPEND(result->mismatched) = mismatch;
    return;
  }
  compare_operands(result, opcode, &q7_instructions[id], output);
  compare_placements(result, opcode, &q7_instructions[id]);
}

/* Names fill each line, and sentences take one each. */
static void print_list(FILE *report, const char *heading, const char *const *items, size_t count) {
  if (!count)
    return;
  fprintf(report, "%s (%zu):", heading, count);
  for (size_t i = 0, column = LINE_WIDTH; i < count; i++) {
    if (strchr(items[i], ' ') || column + strlen(items[i]) >= LINE_WIDTH)
      column = fprintf(report, "\n ");
    column += fprintf(report, " %s", items[i]);
  }
  fputc('\n', report);
}
#define PRINT_LIST(report, heading, list) print_list(report, heading, (list).items, (list).count)

static void report_formats(FILE *report, const core_description *core) {
  bool has_format[Q7_FORMAT_COUNT] = {false};
  text_list added = {0}, missing = {0};
  Q7_FOR_EACH(format, core->formats) {
    const q7_format *ours = find_our_format(format->name);
    if (ours && ours->bytes == format->byte_count && ours->slot_count == format->slot_count)
      has_format[ours - q7_formats] = true;
    else
      Q7_APPEND(added) = format->name;
  }
  for (int i = 0; i < Q7_FORMAT_COUNT; i++)
    if (!has_format[i])
      Q7_APPEND(missing) = q7_formats[i].name;
  PRINT_LIST(report, "formats that the records lack", added);
  PRINT_LIST(report, "formats that the core lacks", missing);
}

void report_differences(FILE *report, const core_description *core, FILE *output) {
  comparison result = {0};
  size_t placement_count = 0;
  Q7_FOR_EACH(opcode, core->opcodes) {
    compare_opcode(&result, opcode, core->tables, output);
    placement_count += opcode->placements.count;
  }
  text_list missing = {0};
  for (int i = 0; i < Q7_OPCODE_COUNT; i++)
    if (!result.has_opcode[i])
      Q7_APPEND(missing) = q7_instructions[i].mnemonic;

  fprintf(report, "%zu formats, %zu opcodes, %zu placements%s\n", core->formats.count,
          core->opcodes.count, placement_count,
          core->tables && core->tables->is_big_endian
              ? "; big-endian, which the compiler does not support"
              : "");
  fprintf(report, "%zu opcodes match a record\n",
          core->opcodes.count - result.unknown.count - result.mismatched.count);
  fprintf(report, "their placements: %u confirmed (%u were guesses), %u added, %u removed\n",
          result.confirmed_count, result.confirmed_guess_count, result.added_count,
          result.removed_count);
  if (!result.has_vector_opcode)
    fputs("this is not a Vision core: it has no ivp_ opcode of the records\n", report);
  report_formats(report, core);
  PRINT_LIST(report, "opcodes that contradict their records, for assembly only", result.mismatched);
  PRINT_LIST(report, "operands with another direction", result.other_directions);
  PRINT_LIST(report, "operands with another range", result.other_ranges);
  PRINT_LIST(report, "opcodes that are not imported", core->omissions);
  PRINT_LIST(report, "records that the core lacks", missing);
  PRINT_LIST(report, "opcodes without a record, for assembly only", result.unknown);
}
