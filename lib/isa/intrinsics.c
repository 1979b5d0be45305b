#include "lib/isa/intrinsics.h"

#include "lib/isa/shuffle_masks.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "q7_intrinsics.inc"

static int compare_name(const void *name, const void *intrinsic) {
  return strcmp(name, ((const q7_intrinsic *)intrinsic)->name);
}

const q7_intrinsic *q7_find_intrinsic(const char *name) {
  return bsearch(name, q7_intrinsics, q7_intrinsic_count, sizeof *q7_intrinsics, compare_name);
}

const q7_c_type *q7_find_c_type(q7_c_kind kind, unsigned lanes, bool is_signed, bool is_float) {
  for (const q7_c_type *type = q7_c_types; type < q7_c_types + q7_c_type_count; type++)
    if (type->kind == kind && type->lanes == lanes && type->is_float == is_float &&
        (kind != Q7_C_VECTOR || is_float || type->is_signed == is_signed))
      return type;
  return NULL;
}

q7_opcode q7_get_offset_form(q7_opcode opcode) {
  if (q7_instructions[opcode].mode == Q7_MODE_OFFSET)
    return opcode;
  if (q7_instructions[opcode].mode == Q7_MODE_NO_ADDRESS || q7_instructions[opcode].is_aligning)
    return Q7_NO_OPCODE;
  for (q7_opcode other = 0; other < Q7_OPCODE_COUNT; other++) {
    const q7_instruction *form = &q7_instructions[other];
    if (form->index_form == opcode || form->post_offset_form == opcode ||
        form->post_index_form == opcode)
      return other;
  }
  return Q7_NO_OPCODE;
}

static const q7_range *get_immediate_range(const q7_intrinsic *intrinsic, unsigned position) {
  int index = intrinsic->parameters[position].operand;
  const q7_operand *operand =
      index < 0 ? NULL : &q7_instructions[intrinsic->opcode].operands[index];
  return operand && operand->file == Q7_IMMEDIATE ? &operand->range : NULL;
}

bool q7_needs_constant(const q7_intrinsic *intrinsic, unsigned position) {
  return get_immediate_range(intrinsic, position) &&
         q7_get_offset_form(intrinsic->opcode) == Q7_NO_OPCODE;
}

bool q7_check_immediate(const q7_intrinsic *intrinsic, unsigned position, int64_t value,
                        q7_error_text *error) {
  const q7_range *range = get_immediate_range(intrinsic, position);
  if (!range || q7_is_in_range(range, value))
    return true;
  /* Most ranges of offsets are unpublished, and the compiler can reach any address. */
  bool is_offset = !q7_needs_constant(intrinsic, position);
  const char *family = q7_get_pattern_family(intrinsic->opcode);
  if (is_offset ? value % range->step == 0 && value == (int32_t)value
                : family && q7_get_pattern_bytes(intrinsic->opcode, value, &(q7_byte_maps){0}))
    return true;

  FILE *text = fmemopen(error->text, sizeof error->text, "w");
  fprintf(text, "argument %u of %s is %" PRId64 ", but must be ", position + 1, intrinsic->name,
          value);
  if (is_offset)
    fprintf(text, "a multiple of %d", range->step);
  else if (family)
    fprintf(text, "one of the %s_* patterns", family);
  else if (!range->choice_count)
    fprintf(text, "from %d to %d", range->min, range->max);
  for (unsigned i = 0; i < range->choice_count; i++)
    fprintf(text, "%s%d", i ? ", " : "one of ", range->choices[i]);
  fclose(text);
  return false;
}
