/* Derives the operands of each opcode, and its encoding in each slot. */
#include "lib/tools/overlay/import/import.h"

#include <ctype.h>

enum { RANDOM_OPERAND_COUNT = 8 };

static uint64_t get_mask(const bit_list *bits) {
  uint64_t mask = 0;
  for (unsigned i = 0; i < bits->run_count; i++)
    mask |= ((1ULL << bits->runs[i].width) - 1) << bits->runs[i].first;
  return mask;
}

static bool is_visible(const xtensa_isa_internal *tables, const xtensa_arg_internal *argument) {
  return argument->direction != 's' &&
         !(tables->operands[argument->target.index].flags & XTENSA_OPERAND_IS_INVISIBLE);
}

/* Returns false if there are too many. */
static bool collect_operands(const xtensa_isa_internal *tables,
                             const xtensa_iclass_internal *iclass, core_opcode *opcode) {
  const xtensa_arg_internal *arguments = iclass->operands;
  for (int i = 0; i < iclass->operand_count; i++) {
    if (!is_visible(tables, &arguments[i]))
      continue;
    if (opcode->operand_count == Q7_MAX_OPERANDS)
      return false;
    core_operand *operand = &opcode->operands[opcode->operand_count++];
    operand->source = &tables->operands[arguments[i].target.index];
    operand->is_read = arguments[i].direction != 'o';
    operand->is_written = arguments[i].direction != 'i';
    /* `entry` writes its register through an invisible operand in the same field. */
    for (int j = 0; j < iclass->operand_count; j++)
      if (arguments[j].direction == 's' &&
          tables->operands[arguments[j].target.index].field == operand->source->field)
        operand->is_written = true;
  }
  return true;
}

static bit_list derive_field_bits(const xtensa_isa_internal *tables, const core_slot *slot,
                                  const core_opcode *opcode, unsigned operand) {
  int field = opcode->operands[operand].source->field;
  xtensa_set_field_fn set_field = tables->slots[slot->source_index].field_setters[field];
  xtensa_get_field_fn get_field = tables->slots[slot->source_index].field_getters[field];
  REQUIRE_CONSISTENT(set_field && get_field, "operand %u of %s has no field in slot %s",
                     operand + 1, opcode->mnemonic, slot->name);
  bit_list bits = {0};
  for (unsigned i = 0; i < MAX_FIELD_BITS; i++) {
    word_buffer word = {0};
    set_field(word.words, 1U << i);
    if (!word.bits)
      continue;
    int position = find_only_bit(word.bits);
    REQUIRE_CONSISTENT(i == bits.count && position >= 0 && position < (int)slot->bits.count &&
                           get_field(word.words) == 1U << i,
                       "bit %u of operand %u of %s has no bit of its own in slot %s", i,
                       operand + 1, opcode->mnemonic, slot->name);
    append_bit(&bits, position);
  }
  return bits;
}

static int decode_opcode(const xtensa_isa_internal *tables, const core_slot *slot, uint64_t word) {
  return tables->slots[slot->source_index].decode_opcode((word_buffer){.bits = word}.words);
}

/* Returns the opcode that the placement decodes as, which for an alias is another one. */
static int derive_placement(const xtensa_isa_internal *tables, int index, const core_opcode *opcode,
                            core_placement *placement) {
  const core_slot *slot = placement->slot;
  uint64_t operand_mask = 0;
  for (unsigned i = 0; i < opcode->operand_count; i++) {
    placement->fields[i] = derive_field_bits(tables, slot, opcode, i);
    operand_mask |= get_mask(&placement->fields[i]);
  }
  word_buffer encoded = {0};
  tables->opcodes[index].encoders[slot->source_index](encoded.words);
  REQUIRE_CONSISTENT(!(encoded.bits >> slot->bits.count), "%s does not fit the %u bits of slot %s",
                     opcode->mnemonic, slot->bits.count, slot->name);
  placement->word = (uint64_t)encoded.bits & ~operand_mask;

  /* With some operand values, the word may be that of a more specific opcode. */
  uint64_t word = placement->word;
  int decoded = decode_opcode(tables, slot, word);
  for (int trial = 0; decoded != index && trial < RANDOM_OPERAND_COUNT; trial++) {
    word = placement->word | ((uint64_t)get_random_bits() & operand_mask);
    decoded = decode_opcode(tables, slot, word);
  }
  for (unsigned i = 0; decoded == index && i < slot->bits.count; i++)
    if (!(operand_mask >> i & 1) && decode_opcode(tables, slot, word ^ 1ULL << i) == index)
      placement->ignored_bits |= 1ULL << i;
  return decoded;
}

static void add_placement(core_description *core, int index, core_opcode *opcode,
                          const core_slot *slot) {
  core_placement placement = {.slot = slot};
  int decoded = derive_placement(core->tables, index, opcode, &placement);
  REQUIRE_CONSISTENT(decoded == index, "%s in slot %s decodes as opcode %d, not %d",
                     opcode->mnemonic, slot->name, decoded, index);
  Q7_APPEND(opcode->placements) = placement;
}

/* Many operands have the same functions and width, and enumerating a wide one takes long. */
static const value_map *get_value_map(const xtensa_operand_internal *source, unsigned width) {
  typedef struct {
    const xtensa_operand_internal *source;
    unsigned width;
    const value_map *map;
  } cache_entry;
  static Q7_LIST(cache_entry) cache;
  Q7_FOR_EACH(entry, cache)
  if (entry->width == width && entry->source->encode == source->encode &&
      entry->source->decode == source->decode && entry->source->flags == source->flags &&
      entry->source->to_address == source->to_address)
    return entry->map;
  const value_map *map = derive_value_map(source, width);
  Q7_APPEND(cache) = (cache_entry){source, width, map};
  return map;
}

/* Returns false unless one map serves the operand's field in every slot. */
static bool derive_operand_values(const xtensa_isa_internal *tables, core_opcode *opcode,
                                  unsigned index) {
  core_operand *operand = &opcode->operands[index];
  const value_map *map = NULL;
  Q7_FOR_EACH(placement, opcode->placements) {
    const value_map *next = get_value_map(operand->source, placement->fields[index].count);
    if (!next ||
        (map && (map->min != next->min || map->max != next->max || map->step != next->step ||
                 map->bias != next->bias || map->table.count != next->table.count)))
      return false;
    map = next;
  }
  operand->map = map;
  if (operand->source->flags & XTENSA_OPERAND_IS_REGISTER) {
    const xtensa_regfile_internal *file =
        &tables->files[tables->files[operand->source->file].parent];
    operand->file_name = file->name;
    operand->file_prefix = file->prefix;
    operand->takes_whole_file = !map->table.count && map->min == 0 && map->step == 1 &&
                                map->bias == 0 && map->max >= count_registers(file) - 1;
  }
  return true;
}

/* Returns the reason if a core file cannot express the opcode. */
static const char *derive_opcode(core_description *core, int index, core_opcode *opcode) {
  const xtensa_opcode_internal *source = &core->tables->opcodes[index];
  char *mnemonic = q7_format_text("%s", source->mnemonic);
  for (char *letter = mnemonic; *letter; letter++)
    *letter = (char)tolower(*letter);
  opcode->mnemonic = mnemonic;
  if (!collect_operands(core->tables, &core->tables->iclasses[source->iclass], opcode))
    return q7_format_text("it has more than %d operands", Q7_MAX_OPERANDS);
  Q7_FOR_EACH(format, core->formats)
  for (unsigned i = 0; i < format->slot_count; i++)
    if (source->encoders[format->slots[i].source_index])
      add_placement(core, index, opcode, &format->slots[i]);
  if (!opcode->placements.count)
    return "it has no slot";
  for (unsigned i = 0; i < opcode->operand_count; i++)
    if (!derive_operand_values(core->tables, opcode, i))
      return q7_format_text("the values of operand %u are not one range or table", i + 1);
  return NULL;
}

void derive_opcodes(core_description *core) {
  for (int i = 0; i < core->tables->opcode_count; i++) {
    restart_timeout();
    core_opcode opcode = {0};
    const char *reason = derive_opcode(core, i, &opcode);
    if (reason)
      Q7_APPEND(core->omissions) = q7_format_text("%s: %s", opcode.mnemonic, reason);
    else
      Q7_APPEND(core->opcodes) = opcode;
  }
}
