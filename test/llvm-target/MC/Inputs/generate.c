/* Writes assembly with seeded random operands, one instruction or bundle a line.

   generate placements   every placement, beside nops and in a full bundle
   generate listing      the same lines as a disassembler should show them
   generate misplaced    every instruction in every slot that it lacks
   generate words        every 24- and 16-bit instruction, 20 times
   generate bundles N    N full bundles, which name no format */
#include "lib/isa/encode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_listing, names_format = true;
static uint32_t pc;

static uint32_t draw_below(uint32_t bound) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (state >> 32) % bound;
}

/* Half of the immediates lie at an end of their range. */
static int32_t generate_operand(const q7_operand *kind) {
  const q7_range *range = &kind->range;
  if (kind->file != Q7_IMMEDIATE)
    return draw_below(q7_files[kind->file].count);
  if (range->choice_count)
    return range->choices[draw_below(range->choice_count)];
  if (draw_below(2))
    return draw_below(2) ? range->min : range->max;
  return range->min + range->step * draw_below((range->max - range->min) / range->step + 1);
}

static q7_op generate_op(q7_opcode opcode) {
  q7_op op = {.opcode = opcode};
  q7_write_conflict clash;
  do
    for (unsigned i = 0; i < q7_instructions[opcode].operand_count; i++)
      op.operands[i] = generate_operand(&q7_instructions[opcode].operands[i]);
  while (q7_find_write_conflict(&op, 1, &clash) ||
         (opcode == Q7_OP_EXTUI && op.operands[2] + op.operands[3] > 32));
  return op;
}

static bool fits_slot(q7_opcode opcode, q7_slot_id slot) {
  return q7_instructions[opcode].slots >> slot & 1;
}

static void print_op(const q7_op *op) {
  const q7_instruction *instruction = &q7_instructions[op->opcode];
  printf("%s", instruction->mnemonic);
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const q7_operand *kind = &instruction->operands[i];
    int32_t value = op->operands[i];
    uint32_t target = q7_get_origin_address(kind->range.origin, pc) + value;
    printf(i ? ", " : " ");
    if (kind->file != Q7_IMMEDIATE)
      printf("%s%d", q7_files[kind->file].prefix, value);
    else if (!q7_is_code_address(kind))
      printf(op->opcode == Q7_OP_CONST16 && value > 255 ? "0x%x" : "%d", value);
    else if (is_listing)
      printf("0x%x", target);
    else
      printf(".Lorigin%+d", (int32_t)target);
  }
}

static void print_bundle(const q7_bundle *bundle) {
  const q7_format *format = &q7_formats[bundle->format];
  bool has_braces = format->slot_count > 1 || !fits_slot(bundle->ops[0].opcode, format->first_slot);
  if (has_braces)
    printf("{ %s%s", names_format ? format->name : "", names_format ? "; " : "");
  for (unsigned i = 0; i < format->slot_count; i++) {
    printf(i ? "; " : "");
    print_op(&bundle->ops[i]);
  }
  puts(has_braces ? " }" : "");
  pc += format->bytes;
}

static q7_bundle make_single_op_bundle(q7_opcode opcode, q7_slot_id slot) {
  q7_bundle bundle;
  q7_op op = generate_op(opcode);
  q7_fill_bundle(&(q7_slot_assignment){q7_slots[slot].format, {q7_slots[slot].position}}, &op, 1,
                 &bundle);
  return bundle;
}

static q7_opcode choose_opcode(q7_slot_id slot) {
  static q7_opcode members[Q7_SLOT_COUNT][Q7_OPCODE_COUNT];
  static unsigned counts[Q7_SLOT_COUNT];
  if (!counts[slot])
    for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
      if (fits_slot(opcode, slot))
        members[slot][counts[slot]++] = opcode;
  return members[slot][draw_below(counts[slot])];
}

static q7_bundle make_full_bundle(q7_opcode opcode, q7_slot_id slot) {
  const q7_format *format = &q7_formats[q7_slots[slot].format];
  for (;;) {
    q7_bundle bundle = {.format = q7_slots[slot].format};
    unsigned units = 0;
    for (q7_slot_id other = format->first_slot; other < format->first_slot + format->slot_count;
         other++) {
      q7_op op = generate_op(other == slot ? opcode : choose_opcode(other));
      bundle.ops[q7_slots[other].position] = op;
      units += q7_instructions[op.opcode].memory_units;
    }
    q7_write_conflict clash;
    if (units <= Q7_MEMORY_UNITS && !q7_find_write_conflict(bundle.ops, format->slot_count, &clash))
      return bundle;
  }
}

static void print_placement(const char *mode, q7_opcode opcode, q7_slot_id slot) {
  bool is_misplaced = strcmp(mode, "misplaced") == 0, is_words = strcmp(mode, "words") == 0;
  if (fits_slot(opcode, slot) == is_misplaced || (is_words && slot > Q7_SLOT_INST))
    return;
  for (int i = 0; i < (is_misplaced ? 1 : is_words ? 20 : 2); i++) {
    q7_bundle bundle = i ? make_full_bundle(opcode, slot) : make_single_op_bundle(opcode, slot);
    print_bundle(&bundle);
  }
}

int main(int count, char **arguments) {
  is_listing = strcmp(arguments[1], "listing") == 0;
  if (!is_listing)
    puts(".Lorigin:");
  if (count == 2) {
    for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
      for (q7_slot_id slot = 0; slot < Q7_SLOT_COUNT; slot++)
        print_placement(arguments[1], opcode, slot);
    return 0;
  }
  names_format = false;
  for (long left = strtol(arguments[2], NULL, 10); left > 0; left--) {
    q7_slot_id slot = Q7_SLOT_INST + 1 + draw_below(Q7_SLOT_COUNT - Q7_SLOT_INST - 1);
    q7_bundle bundle = make_full_bundle(choose_opcode(slot), slot);
    print_bundle(&bundle);
  }
}
