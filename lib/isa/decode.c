#include "lib/isa/decode.h"

#include "lib/isa/codes.h"

#include <string.h>

typedef struct {
  uint64_t value;
  unsigned width;
} field;

/* Collects a list of runs, and leaves *runs after that list. */
static field extract_field(q7_bits bits, const q7_run **runs) {
  field found = {0, 0};
  const q7_run *run = *runs;
  for (; run->width; found.width += run++->width)
    found.value |= ((uint64_t)(bits >> run->first) & ((1ULL << run->width) - 1)) << found.width;
  *runs = run + 1;
  return found;
}

static const q7_code *find_code(uint64_t word, q7_slot_id slot) {
  for (const q7_code_group *group = q7_slot_codes[slot].groups; group->count; group++) {
    uint64_t expected = word & ~group->operand_mask;
    const uint16_t *low = group->codes;
    for (unsigned count = group->count; count > 1; count -= count / 2)
      if ((q7_codes[low[count / 2]].word & ~group->operand_mask) <= expected)
        low += count / 2;
    if ((q7_codes[*low].word & ~group->operand_mask) == expected)
      return &q7_codes[*low];
  }
  return NULL;
}

static bool decode_operand(const q7_operand *operand, field bits, int32_t *value) {
  const q7_range *range = &operand->range;
  if (!range->step) {
    *value = (int32_t)bits.value;
    return bits.value < q7_files[operand->file].count;
  }
  if (range->choice_count) {
    *value = range->choices[bits.value % range->choice_count];
    return bits.value < range->choice_count;
  }
  /* Of all the numbers with these low bits, the first that is not below the range. */
  int64_t lowest = q7_scale_immediate(range, range->is_negated ? range->max : range->min);
  int64_t steps = lowest + (int64_t)((bits.value - lowest) & ((1ULL << bits.width) - 1));
  int64_t decoded = (range->is_negated ? -steps : steps) * range->step + range->bias;
  *value = (int32_t)decoded;
  return decoded >= range->min && decoded <= range->max;
}

static bool decode_op(q7_bits bundle, q7_slot_id slot, q7_op *op) {
  const q7_run *runs = q7_slot_codes[slot].bits;
  uint64_t word = extract_field(bundle, &runs).value;
  const q7_code *code = find_code(word, slot);
  if (!code)
    return false;
  *op = (q7_op){.opcode = code->opcode};
  const q7_instruction *instruction = &q7_instructions[code->opcode];
  runs = &q7_windows[code->windows];
  for (unsigned i = 0; i < instruction->operand_count; i++)
    if (!decode_operand(&instruction->operands[i], extract_field(word, &runs), &op->operands[i]))
      return false;
  return true;
}

/* Q7_NO_FORMAT_ID if there is none that ends within size. */
static q7_format_id find_format(const uint8_t *bytes, size_t size) {
  uint32_t head = 0;
  for (unsigned i = 0; i < sizeof head && i < size; i++)
    head |= (uint32_t)bytes[i] << 8 * i;
  for (q7_format_id format = 0; format < q7_format_count; format++) {
    const q7_format_code *code = &q7_format_codes[format];
    if ((head & (uint32_t)code->mask) != (uint32_t)code->pattern || q7_formats[format].bytes > size)
      continue;
    q7_bits bits = head;
    if (code->mask > UINT32_MAX)
      memcpy(&bits, bytes, q7_formats[format].bytes);
    if ((bits & code->mask) == code->pattern)
      return format;
  }
  return Q7_NO_FORMAT_ID;
}

unsigned q7_decode_length(const uint8_t *bytes, size_t size) {
  q7_format_id format = find_format(bytes, size);
  return format == Q7_NO_FORMAT_ID ? 0 : q7_formats[format].bytes;
}

unsigned q7_decode_bundle(const uint8_t *bytes, size_t size, q7_bundle *bundle) {
  bundle->format = find_format(bytes, size);
  if (bundle->format == Q7_NO_FORMAT_ID)
    return 0;
  const q7_format *format = &q7_formats[bundle->format];
  q7_bits bits = 0;
  memcpy(&bits, bytes, format->bytes);
  for (unsigned i = 0; i < format->slot_count; i++)
    if (!decode_op(bits, format->first_slot + i, &bundle->ops[i]))
      return 0;
  return format->bytes;
}
