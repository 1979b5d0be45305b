/* Applies relocations, and adds veneers for calls whose target is out of range. */
#include "lib/tools/ld/link.h"

#include "lib/isa/decode.h"
#include "lib/isa/diagnostics.h"
#include "lib/isa/relocate.h"

#include <assert.h>
#include <string.h>

static uint32_t get_target_address(const input_section *section, const q7_relocation *reference) {
  return get_symbol_address(section->file->symbols[reference->symbol]) + reference->addend;
}

uint32_t get_veneer_address(const input_section *section, size_t index) {
  assert(index < section->veneers.count);
  return (section->address & ~3U) - (section->veneers.count - index) * VENEER_BYTES;
}

static bool is_call_out_of_range(const input_section *section, const q7_relocation *reference) {
  const q7_range *range = &q7_instructions[Q7_OP_CALL8].operands[0].range;
  uint32_t pc = section->address + reference->offset;
  int32_t distance =
      (int32_t)(get_target_address(section, reference) - q7_get_origin_address(range->origin, pc));
  q7_bundle bundle;
  return reference->type == Q7_R_SLOT0_OP && (distance < range->min || distance > range->max) &&
         q7_decode_bundle(section->header->bytes + reference->offset,
                          section->header->size - reference->offset, &bundle) &&
         q7_instructions[bundle.ops[0].opcode].is_call;
}

static void add_veneer(input_section *section, size_t relocation) {
  const q7_relocation *reference = &section->header->relocations[relocation];
  symbol *target = section->file->symbols[reference->symbol];
  if (target->veneer_user != section ||
      section->veneers.items[target->last_veneer].addend != reference->addend) {
    target->veneer_user = section;
    target->last_veneer = section->veneers.count;
    Q7_APPEND(section->veneers) = (veneer){target, reference->addend};
  }
  if (!section->veneer_indices)
    section->veneer_indices = Q7_NEW(uint32_t, section->header->relocation_count);
  section->veneer_indices[relocation] = target->last_veneer + 1;
  if (section->output->alignment < 4)
    section->output->alignment = 4;
}

static bool has_veneer(const input_section *section, size_t relocation) {
  return section->veneer_indices && section->veneer_indices[relocation];
}

bool add_veneers(program *linked) {
  bool has_added = false;
  for (size_t i = 0; i < linked->outputs.count; i++) {
    const output_section *output = linked->outputs.items[i];
    for (size_t j = 0; j < output->inputs.count && output->rank != RANK_UNLOADED; j++) {
      input_section *section = output->inputs.items[j];
      for (size_t k = 0; k < section->header->relocation_count; k++)
        if (!has_veneer(section, k) &&
            is_call_out_of_range(section, &section->header->relocations[k])) {
          add_veneer(section, k);
          has_added = true;
        }
    }
  }
  return has_added;
}

/* a9 is free at any call: it becomes the callee's a1, which entry overwrites. */
static void write_veneer(uint8_t *bytes, uint32_t target) {
  enum { SCRATCH = 9 };
  const q7_op steps[] = {{Q7_OP_CONST16, {SCRATCH, (int32_t)(target >> 16)}},
                         {Q7_OP_CONST16, {SCRATCH, (int32_t)(target & UINT16_MAX)}},
                         {Q7_OP_JX, {SCRATCH}}};
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
    bytes += q7_encode_bundle(&(q7_bundle){Q7_FORMAT_X24, {steps[i]}}, bytes);
}

static void report_relocation_error(const input_section *section, const q7_relocation *reference,
                                    const char *reason) {
  q7_report_error("%s: reference to '%s': %s", describe_site(section, reference->offset),
                  section->file->symbols[reference->symbol]->name, reason);
}

static void patch_operand(const input_section *section, const q7_relocation *reference,
                          uint8_t *site, uint32_t value) {
  bool is_high = reference->type >= Q7_R_SLOT0_ALT;
  unsigned position = reference->type - (is_high ? Q7_R_SLOT0_ALT : Q7_R_SLOT0_OP);
  q7_bundle bundle;
  if (!q7_decode_bundle(site, section->header->size - reference->offset, &bundle) ||
      position >= q7_formats[bundle.format].slot_count) {
    report_relocation_error(section, reference,
                            "the relocation is not at an instruction of this core");
    return;
  }
  q7_op *op = &bundle.ops[position];
  int operand = q7_find_relocated_operand(&q7_instructions[op->opcode]);
  if (op->opcode == Q7_OP_CONST16)
    value = is_high ? value >> 16 : value & UINT16_MAX;
  q7_message reason = {0};
  if (operand < 0 || (is_high && op->opcode != Q7_OP_CONST16))
    q7_append_format(&reason, "%s takes no such relocation", q7_instructions[op->opcode].mnemonic);
  else if (!q7_set_immediate(op, operand, value, section->address + reference->offset))
    q7_append_range_error(&reason, op, operand, value);
  if (reason.length)
    report_relocation_error(section, reference, reason.text);
  else
    q7_encode_bundle(&bundle, site);
}

static void patch_word(const input_section *section, const q7_relocation *reference, uint8_t *site,
                       uint32_t value) {
  if (section->header->size - reference->offset < 4) {
    report_relocation_error(section, reference, "the relocation runs past the end of its section");
  } else if (section->output->rank == RANK_UNLOADED && reference->symbol &&
             !is_in_program(section->file->symbols[reference->symbol])) {
    /* DWARF's tombstone value for discarded code. In these two lists -1 already has a meaning. */
    const char *name = section->header->name;
    bool is_list = strcmp(name, ".debug_loc") == 0 || strcmp(name, ".debug_ranges") == 0;
    q7_write_word(site, is_list ? -2U : -1U);
  } else if (reference->type == Q7_R_32_PCREL) {
    q7_write_word(site, value - section->address - reference->offset);
  } else {
    /* GNU as leaves part of the addend in place. */
    q7_write_word(site, value + q7_read_word(site));
  }
}

/* Hints and differences, which matter only to a linker that moves code within a section. */
static bool is_for_relaxation(unsigned type) {
  return type == Q7_R_NONE || type == Q7_R_ASM_EXPAND ||
         (type >= Q7_R_DIFF8 && type <= Q7_R_DIFF32) ||
         (type >= Q7_R_PDIFF8 && type <= Q7_R_NDIFF32);
}

void write_section(const input_section *section, uint8_t *bytes) {
  if (!section->header->bytes)
    return;
  memcpy(bytes, section->header->bytes, section->header->size);
  for (size_t i = 0; i < section->veneers.count; i++)
    write_veneer(bytes - (section->address - get_veneer_address(section, i)),
                 get_symbol_address(section->veneers.items[i].target) +
                     section->veneers.items[i].addend);
  for (size_t i = 0; i < section->header->relocation_count; i++) {
    const q7_relocation *reference = &section->header->relocations[i];
    uint32_t value = has_veneer(section, i)
                         ? get_veneer_address(section, section->veneer_indices[i] - 1)
                         : get_target_address(section, reference);
    if (reference->type == Q7_R_32 || reference->type == Q7_R_32_PCREL)
      patch_word(section, reference, bytes + reference->offset, value);
    else if (reference->type >= Q7_R_SLOT0_OP && reference->type < Q7_R_SLOT_END)
      patch_operand(section, reference, bytes + reference->offset, value);
    else if (!is_for_relaxation(reference->type))
      report_relocation_error(
          section, reference,
          q7_format_text("relocation type %d is not supported in a static program",
                         reference->type));
  }
}
