/* The format and slot lines of a core file. */
#include "lib/isa/core_reader.h"

#include <stdlib.h>
#include <string.h>

enum { UNBUNDLED_FORMATS = Q7_FORMAT_X24 + 1, MAX_RUNS = 65 };

typedef struct {
  const char *name;
  unsigned width;
  q7_run bits[MAX_RUNS];
} declared_slot;

typedef struct {
  q7_format format;
  q7_format_code code;
  q7_format_id record; /* of the same name, or Q7_NO_FORMAT_ID */
  unsigned file_index;
  q7_bits used_bits;
  declared_slot slots[Q7_MAX_SLOTS];
} declared_format;

/* The unbundled formats are at their ids, whether or not the core has them. */
static declared_format declared[Q7_MAX_FORMATS], *current;
static unsigned declared_count = UNBUNDLED_FORMATS, declared_slot_count = UNBUNDLED_FORMATS;

static q7_format formats[Q7_MAX_FORMATS];
static q7_format_code format_codes[Q7_MAX_FORMATS];
static q7_slot slots[Q7_MAX_SLOT_IDS];
static q7_slot_code slot_codes[Q7_MAX_SLOT_IDS];
static const declared_slot *slots_by_id[Q7_MAX_SLOT_IDS];

static q7_format_id find_format_record(const char *name) {
  for (q7_format_id format = 0; format < Q7_FORMAT_COUNT; format++)
    if (!strcasecmp(name, q7_formats[format].name))
      return format;
  return Q7_NO_FORMAT_ID;
}

static const char *parse_format_code(const q7_core_line *line, unsigned bytes,
                                     q7_format_code *code) {
  q7_bits mask, pattern;
  if (!q7_parse_core_word(line->tokens[3], 8 * bytes, &mask) ||
      !q7_parse_core_word(line->tokens[4], 8 * bytes, &pattern))
    return q7_format_core_error("MASK and PATTERN must be numbers of at most %u bits", 8 * bytes);
  *code = (q7_format_code){mask, pattern & mask, pattern & ~mask};
  for (const declared_format *other = declared; other < declared + declared_count; other++)
    if (other->format.name && !((other->code.pattern ^ pattern) & other->code.mask & mask))
      return q7_format_core_error("format %s cannot be distinguished from format %s",
                                  line->tokens[1], other->format.name);
  return NULL;
}

static const char *check_current_format(void) {
  return current && !current->format.slot_count
             ? q7_format_core_error("format %s has no slot", current->format.name)
             : NULL;
}

const char *q7_parse_format_line(const q7_core_line *line, bool has_encodings) {
  if (line->count != (has_encodings ? 5 : 3))
    return has_encodings ? "expected format NAME BYTES MASK PATTERN" : "expected format NAME BYTES";
  const char *name = line->tokens[1], *error = check_current_format();
  if (error)
    return error;
  for (unsigned i = 0; i < declared_count; i++)
    if (declared[i].format.name && !strcasecmp(name, declared[i].format.name))
      return q7_format_core_error("format %s is declared twice", name);
  int64_t bytes;
  if (!q7_parse_core_number(line->tokens[2], 2, Q7_MAX_BYTES, &bytes))
    return q7_format_core_error("a format has 2 to %d bytes, not %s", Q7_MAX_BYTES,
                                line->tokens[2]);
  q7_format_id record = find_format_record(name);
  if (!q7_is_bundle_format(record) && bytes != q7_formats[record].bytes)
    return q7_format_core_error("format %s must have %d bytes", name, q7_formats[record].bytes);
  if (q7_is_bundle_format(record) && declared_count == Q7_MAX_FORMATS)
    return q7_format_core_error("a core has at most %d formats", Q7_MAX_FORMATS);
  q7_format_code code = {0};
  if (has_encodings && (error = parse_format_code(line, bytes, &code)))
    return error;
  current = &declared[q7_is_bundle_format(record) ? declared_count++ : record];
  *current = (declared_format){.format = {.name = name, .bytes = bytes},
                               .code = code,
                               .record = record,
                               .file_index = declared_count};
  return NULL;
}

static bool is_slot_declared(const char *name) {
  for (const declared_format *format = declared; format < declared + declared_count; format++)
    for (unsigned i = 0; i < format->format.slot_count; i++)
      if (!strcasecmp(name, format->slots[i].name))
        return true;
  return false;
}

const char *q7_parse_slot_line(const q7_core_line *line, bool has_encodings) {
  if (line->count != (has_encodings ? 3 : 2))
    return has_encodings ? "expected slot NAME BITS" : "expected slot NAME";
  if (!current)
    return "a slot line must follow a format line";
  if (is_slot_declared(line->tokens[1]))
    return q7_format_core_error("slot %s is declared twice", line->tokens[1]);
  bool is_bundle = q7_is_bundle_format(current->record);
  if (current->format.slot_count == (is_bundle ? Q7_MAX_SLOTS : 1))
    return q7_format_core_error("format %s can have no more slots than %d", current->format.name,
                                current->format.slot_count);
  if (is_bundle && declared_slot_count++ == Q7_MAX_SLOT_IDS)
    return q7_format_core_error("a core has at most %d slots", Q7_MAX_SLOT_IDS);
  declared_slot *slot = &current->slots[current->format.slot_count++];
  slot->name = line->tokens[1];
  if (!has_encodings)
    return NULL;
  q7_bits mask;
  const char *error =
      q7_parse_bit_list(line->tokens[2], 8 * current->format.bytes, &(q7_run *){slot->bits}, &mask);
  if (error)
    return error;
  if (mask & current->used_bits)
    return q7_format_core_error("slot %s overlaps another slot of format %s", slot->name,
                                current->format.name);
  current->used_bits |= mask;
  for (const q7_run *run = slot->bits; run->width; run++)
    slot->width += run->width;
  return NULL;
}

/* The records' order breaks ties, so that a core with their slots gets their schedules. */
static int compare_formats(const void *left, const void *right) {
  const declared_format *a = left, *b = right;
  return (a->format.bytes - b->format.bytes
              ?: a->format.slot_count - b->format.slot_count
              ?: (int)a->record - (int)b->record)
             ?: (int)a->file_index - (int)b->file_index;
}

static const char *get_slot_unit(q7_format_id record, unsigned position) {
  return record != Q7_NO_FORMAT_ID && position < q7_formats[record].slot_count
             ? q7_slots[q7_formats[record].first_slot + position].unit
             : "";
}

const char *q7_install_formats(void) {
  const char *error = check_current_format();
  if (error || !declared[Q7_FORMAT_X24].format.name)
    return error ?: "format x24 must be declared before this line";
  qsort(declared + UNBUNDLED_FORMATS, declared_count - UNBUNDLED_FORMATS, sizeof *declared,
        compare_formats);
  q7_slot_id slot = 0;
  for (q7_format_id id = 0; id < declared_count; id++) {
    declared_format *source = &declared[id];
    /* A 16-bit format that the core lacks has a pattern that nothing matches. */
    if (!source->format.name)
      *source = (declared_format){
          .format = q7_formats[id], .code = {.pattern = 1}, .record = id, .slots = {{.name = ""}}};
    formats[id] = source->format;
    formats[id].first_slot = slot;
    format_codes[id] = source->code;
    for (unsigned position = 0; position < source->format.slot_count; position++, slot++) {
      slots[slot] = (q7_slot){get_slot_unit(source->record, position), id, position};
      slots_by_id[slot] = &source->slots[position];
      slot_codes[slot].bits = source->slots[position].bits;
    }
  }
  q7_formats = formats;
  q7_format_codes = format_codes;
  q7_format_count = declared_count;
  q7_slots = slots;
  q7_slot_codes = slot_codes;
  q7_slot_count = slot;
  q7_vendor_rules = q7_unrestricted_rules = (q7_rules){(1U << declared_count) - 1, NULL};
  return NULL;
}

q7_slot_id q7_find_core_slot(const char *name, q7_slot_id first) {
  for (unsigned i = 0, slot = first; i < q7_slot_count; i++, slot++) {
    slot = slot < q7_slot_count ? slot : 0;
    if (q7_is_same_word(name, slots_by_id[slot]->name))
      return slot;
  }
  return Q7_MAX_SLOT_IDS;
}

unsigned q7_get_slot_width(q7_slot_id slot) { return slots_by_id[slot]->width; }

void q7_set_slot_groups(q7_slot_id slot, const q7_code_group *groups) {
  slot_codes[slot].groups = groups;
}

void q7_mark_required_slots(void) {
  for (q7_format_id id = UNBUNDLED_FORMATS; id < q7_format_count; id++)
    formats[id].required_positions = q7_get_slot_positions(~q7_instructions[Q7_OP_NOP].slots, id);
}
