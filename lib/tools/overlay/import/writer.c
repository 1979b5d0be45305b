/* Writes the core file. docs/core-files.md has its syntax. */
#include "lib/isa/core_file.h"
#include "lib/tools/overlay/import/import.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char name[64];
  uint32_t value;
} core_option;

/* Finds the next XCHAL_ macro that is a 32-bit literal, and advances `*macros` past it. */
static bool parse_next_option(const char **macros, core_option *option) {
  while ((*macros = strstr(*macros, "#define XCHAL_"))) {
    char line[128], *suffix;
    int offset = 0, length = (int)strcspn(*macros, "\n");
    snprintf(line, sizeof line, "%.*s", length, *macros);
    *macros += length;
    sscanf(line, "#define %63[A-Za-z0-9_]%*[ ]%n", option->name, &offset);
    unsigned long long value = strtoull(line + offset, &suffix, 0);
    option->value = value;
    if (offset && suffix > line + offset && !suffix[strspn(suffix, "uUlL")] && value <= UINT32_MAX)
      return true;
  }
  return false;
}

static uint32_t get_option(const char *macros, const char *name, uint32_t fallback) {
  for (core_option option; parse_next_option(&macros, &option);)
    if (!strcmp(option.name, name))
      return option.value;
  return fallback;
}

void write_memories(FILE *output, const char *macros, FILE *report) {
  static const struct {
    q7_core_parameter parameter;
    const char *macro;
    unsigned divisor;
  } sources[] = {{Q7_DATA_RAM0_SIZE, "XCHAL_DATARAM0_SIZE", 1},
                 {Q7_DATA_RAM1_SIZE, "XCHAL_DATARAM1_SIZE", 1},
                 {Q7_DMA_CHANNELS, "XCHAL_IDMA_NUM_CHANNELS", 1},
                 {Q7_SYSTEM_RAM_WIDTH, "XCHAL_IDMA_DATA_WIDTH", 8}};
  q7_core core = q7_default_core;
  for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
    const char *name = q7_core_parameter_names[sources[i].parameter];
    uint32_t value = get_option(macros, sources[i].macro, 0) / sources[i].divisor;
    if (!value)
      continue;
    q7_core changed = core;
    changed.values[sources[i].parameter] = value;
    const char *error = q7_validate_core(&changed);
    if (error) {
      fprintf(report, "%s is not imported: %s\n", sources[i].macro, error);
      continue;
    }
    if (value != core.values[sources[i].parameter])
      fprintf(report, "%s is %u; the default is %u\n", name, value,
              core.values[sources[i].parameter]);
    fprintf(output, "%s = %u\n", name, value);
    core = changed;
  }
  uint32_t address = Q7_DATA_RAM;
  for (int bank = 0; bank < 2; address += core.values[Q7_DATA_RAM0_SIZE + bank++]) {
    uint32_t actual = get_option(macros, q7_format_text("XCHAL_DATARAM%d_VADDR", bank), address);
    if (actual != address)
      fprintf(report, "data RAM %d is at %#x; q7-sim and q7-ld's default layout have it at %#x\n",
              bank, actual, address);
  }
}

static void write_format(FILE *output, const core_format *format, bool has_encodings) {
  fprintf(output, "format %s %u", format->name, format->byte_count);
  if (has_encodings) {
    q7_write_core_word(output, format->mask);
    q7_write_core_word(output, format->pattern);
  }
  for (unsigned i = 0; i < format->slot_count; i++) {
    fprintf(output, "\nslot %s", format->slots[i].name);
    if (has_encodings)
      q7_write_bit_list(output, format->slots[i].bits.runs);
  }
  fputc('\n', output);
}

static void write_operand(FILE *output, const core_operand *operand) {
  const value_map *map = operand->map;
  if (operand->file_name)
    fprintf(output, " %s:%s", get_direction_name(operand->is_read, operand->is_written),
            operand->file_name);
  else
    fprintf(output, " %s", q7_origin_keywords[map->origin]);
  for (size_t i = 0; i < map->table.count; i++)
    fprintf(output, i ? ",%d" : ":=%d", map->table.items[i]);
  if (!map->table.count && !operand->takes_whole_file)
    fprintf(output, ":%d,%d,%d,%d", map->min, map->max, map->step, map->bias);
}

static void write_opcode(FILE *output, const core_opcode *opcode, bool has_encodings) {
  fprintf(output, "opcode %s", opcode->mnemonic);
  for (unsigned i = 0; i < opcode->operand_count; i++)
    write_operand(output, &opcode->operands[i]);
  Q7_FOR_EACH(placement, opcode->placements) {
    fprintf(output, "\nin %s", placement->slot->name);
    if (has_encodings)
      q7_write_core_word(output, placement->word);
    for (unsigned i = 0; i < opcode->operand_count; i++)
      q7_write_bit_list(output, placement->fields[i].runs);
    if (placement->ignored_bits)
      fprintf(output, " ignore=0x%" PRIx64, placement->ignored_bits);
  }
  fputc('\n', output);
}

static void write_options_and_files(FILE *output, const xtensa_isa_internal *tables,
                                    const char *macros) {
  const char *byte_order_macro = "XCHAL_HAVE_BE";
  uint32_t is_big_endian = tables->is_big_endian != 0;
  REQUIRE_CONSISTENT(get_option(macros, byte_order_macro, is_big_endian) == is_big_endian,
                     "core-isa.h and xtensa-modules.c differ in their byte order");
  REQUIRE_CONSISTENT(get_option(macros, "XCHAL_MAX_INSTRUCTION_SIZE", tables->max_bytes) ==
                         (uint32_t)tables->max_bytes,
                     "XCHAL_MAX_INSTRUCTION_SIZE is not the %d bytes of xtensa-modules.c",
                     tables->max_bytes);
  fprintf(output, "option %s %u\n", byte_order_macro, is_big_endian);
  for (core_option option; parse_next_option(&macros, &option);)
    if (strcmp(option.name, byte_order_macro) != 0)
      fprintf(output, "option %s %u\n", option.name, option.value);
  for (int i = 0; i < tables->file_count; i++) {
    const xtensa_regfile_internal *file = &tables->files[i];
    if (file->parent == i)
      fprintf(output, "regfile %s %s %d %d\n", file->name, file->prefix, count_registers(file),
              file->bits);
  }
}

void write_instruction_set(FILE *output, const core_description *core, const char *macros) {
  fprintf(output, "isa %s\n", core->tables ? "encodings" : "slots");
  if (core->tables)
    write_options_and_files(output, core->tables, macros);
  Q7_FOR_EACH(format, core->formats)
  write_format(output, format, core->tables);
  size_t placement_count = 0;
  Q7_FOR_EACH(opcode, core->opcodes) {
    write_opcode(output, opcode, core->tables);
    placement_count += opcode->placements.count;
  }
  fprintf(output, "end %zu\n", placement_count);
}
