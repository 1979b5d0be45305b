/* Derives the bits that select each format, and the bits of its slots. */
#include "lib/tools/overlay/import/import.h"

enum { RANDOM_BUNDLE_COUNT = 4096 };

q7_bits get_random_bits(void) {
  static uint64_t state;
  q7_bits bits = 0;
  for (int i = 0; i < 4; i++) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    bits = bits << 32 | state >> 32;
  }
  return bits;
}

int find_only_bit(q7_bits bits) {
  return __builtin_popcountg(bits) == 1 ? __builtin_ctzg(bits) : -1;
}

void append_bit(bit_list *bits, int position) {
  q7_run *next = &bits->runs[bits->run_count];
  if (bits->count++ && next[-1].first + next[-1].width == position)
    next[-1].width++;
  else
    bits->runs[bits->run_count++] = (q7_run){position, 1};
}

/* Converts between a bundle's bytes in memory order and the overlay's buffer, in either direction.
   A big-endian core has its first byte at the buffer's high end. */
static q7_bits convert_byte_order(const xtensa_isa_internal *tables, q7_bits bits) {
  if (!tables->is_big_endian)
    return bits;
  q7_bits reversed = 0;
  for (int i = 0; i < tables->max_bytes; i++, bits >>= 8)
    reversed = reversed << 8 | (uint8_t)bits;
  return reversed;
}

static int decode_format(const xtensa_isa_internal *tables, q7_bits bundle) {
  return tables->decode_format((word_buffer){.bits = convert_byte_order(tables, bundle)}.words);
}

core_slot create_slot(const char *format_name, unsigned position) {
  return (core_slot){.format_name = format_name,
                     .name = q7_format_text("%s_S%u", format_name, position),
                     .position = position};
}

/* `used` has the bundle bits that select the format or belong to its earlier slots. */
static void derive_slot_bits(const xtensa_isa_internal *tables, const core_format *format,
                             core_slot *slot, q7_bits *used) {
  const xtensa_slot_internal *source = &tables->slots[slot->source_index];
  for (unsigned i = 0; i < 8 * Q7_MAX_BYTES; i++) {
    word_buffer bundle = {0}, word = {.bits = (q7_bits)1 << i}, extracted = {0};
    source->insert(bundle.words, word.words);
    if (!bundle.bits)
      continue;
    if (i >= MAX_SLOT_BITS)
      q7_report_fatal_error("unsupported overlay: slot %s has more than %d bits", slot->name,
                            MAX_SLOT_BITS);
    source->extract(bundle.words, extracted.words);
    int position = find_only_bit(convert_byte_order(tables, bundle.bits));
    REQUIRE_CONSISTENT(i == slot->bits.count && position >= 0 &&
                           position < 8 * (int)format->byte_count && !(*used >> position & 1) &&
                           extracted.bits == word.bits,
                       "bit %u of slot %s has no bit of its own in the bundle", i, slot->name);
    *used |= (q7_bits)1 << position;
    append_bit(&slot->bits, position);
  }
}

static void derive_format(const xtensa_isa_internal *tables, int index, core_format *format) {
  const xtensa_format_internal *source = &tables->formats[index];
  word_buffer bundle = {0};
  source->encode(bundle.words);
  *format = (core_format){.name = source->name,
                          .byte_count = source->length,
                          .slot_count = source->slot_count,
                          .pattern = convert_byte_order(tables, bundle.bits)};
  REQUIRE_CONSISTENT(decode_format(tables, format->pattern) == index,
                     "format %s does not decode as itself", format->name);
  int length = tables->decode_length((const unsigned char *)&format->pattern);
  REQUIRE_CONSISTENT(length == source->length, "format %s has %d bytes, but decodes to %d",
                     format->name, source->length, length);
  for (unsigned i = 0; i < 8 * format->byte_count; i++)
    if (decode_format(tables, format->pattern ^ (q7_bits)1 << i) != index)
      format->mask |= (q7_bits)1 << i;

  /* The opcodes of an unbundled format include the bits that select it. */
  q7_bits used = format->slot_count == 1 ? 0 : format->mask;
  for (unsigned i = 0; i < format->slot_count; i++) {
    format->slots[i] = create_slot(format->name, i);
    format->slots[i].source_index = source->slots[i];
    derive_slot_bits(tables, format, &format->slots[i], &used);
  }
}

void derive_formats(core_description *core) {
  for (int i = 0; i < core->tables->format_count; i++) {
    restart_timeout();
    derive_format(core->tables, i, &Q7_APPEND(core->formats));
    const core_format *format = &core->formats.items[i];
    for (int trial = 0; trial < RANDOM_BUNDLE_COUNT; trial++)
      REQUIRE_CONSISTENT(decode_format(core->tables, (get_random_bits() & ~format->mask) |
                                                         (format->pattern & format->mask)) == i,
                         "no fixed set of bits selects format %s", format->name);
  }
}
