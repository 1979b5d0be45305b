/* A function's bytes as bundles. */
#include "runtime-sim/inspector/listing.h"

#include "lib/isa/decode.h"
#include "lib/isa/print.h"
#include "lib/isa/relocate.h"

static int compare_with_bundle(const void *key, const void *member) {
  return Q7_ORDER(*(const uint32_t *)key, ((const decoded_bundle *)member)->pc);
}

int find_bundle_index(const function *f, uint32_t pc) {
  const decoded_bundle *found = Q7_SEARCH(f->bundles, &pc, compare_with_bundle);
  return found ? (int)(found - f->bundles.items) : NONE;
}

static int compare_with_relocation(const void *key, const void *member) {
  return Q7_ORDER(*(const uint32_t *)key, ((const q7_relocation *)member)->offset);
}

static void find_references(const q7_section *section, uint32_t offset, decoded_bundle *r) {
  const q7_relocation *all = section->relocations;
  const q7_relocation *at =
      all ? bsearch(&offset, all, section->relocation_count, sizeof *all, compare_with_relocation)
          : NULL;
  while (at && at > all && at[-1].offset == offset)
    at--;
  for (; at && at < all + section->relocation_count && at->offset == offset; at++) {
    unsigned slot = at->type - (at->type >= Q7_R_SLOT0_ALT ? Q7_R_SLOT0_ALT : Q7_R_SLOT0_OP);
    if (slot < r->slot_count)
      r->references[slot] = at;
  }
}

static bool find_branch_target(const q7_program *program, const decoded_bundle *r,
                               uint32_t *target) {
  if (!get_first_instruction(r)->is_branch && !q7_starts_loop(get_first_instruction(r)))
    return false;
  if (!r->references[0])
    return q7_find_code_address(&r->bundle.ops[0], r->pc, target);
  const q7_symbol *symbol = &program->object->symbols[r->references[0]->symbol];
  *target = program->bases[symbol->section] + symbol->value + r->references[0]->addend;
  return symbol->kind == Q7_IN_SECTION;
}

/* How many bytes from here on are data or padding. */
static uint32_t count_data_bytes(const q7_code_ranges *data, q7_location here) {
  size_t earlier = q7_count_ranges_before(data, here + 1);
  const q7_code_range *span = earlier ? &data->items[earlier - 1] : &(q7_code_range){0};
  return span->at + span->size > here ? span->at + span->size - here : 0;
}

static void read_bundles(q7_program *program, const q7_code_ranges *data, const q7_label *label,
                         function *f) {
  const q7_symbol *symbol = label->symbol;
  const q7_section *section = &program->object->sections[symbol->section];
  for (uint64_t done = 0, size = label->end - label->address; done < size;) {
    uint32_t skipped = count_data_bytes(
        data, q7_make_location(program->object, symbol->section, symbol->value + done));
    if (skipped) {
      done += skipped;
      continue;
    }
    uint32_t offset = symbol->value - section->address + done;
    decoded_bundle r = {.pc = label->address + done, .length = 1, .target = NONE, .loop = NONE};
    r.position = q7_find_source_position(program, r.pc);
    if (q7_decode_bundle(section->bytes + offset, size - done, &r.bundle)) {
      r.length = q7_formats[r.bundle.format].bytes;
      r.slot_count = q7_formats[r.bundle.format].slot_count;
      find_references(section, offset, &r);
    }
    for (unsigned slot = 0; slot < r.slot_count; slot++)
      if (!q7_is_nop(r.bundle.ops[slot].opcode))
        r.lines[slot] = r.slot_count == 1
                            ? r.position.line
                            : q7_find_slot_position(q7_get_line_table(program), r.pc, slot).line;
    Q7_APPEND(f->bundles) = r;
    done += r.length;
  }
  uint32_t target;
  Q7_FOR_EACH(r, f->bundles) {
    if (find_branch_target(program, r, &target))
      r->target = q7_starts_loop(get_first_instruction(r)) && target == label->end
                      ? (int)f->bundles.count
                      : find_bundle_index(f, target);
  }
}

void read_functions(listing *all) {
  all->labels = q7_find_labels(all->program->object);
  q7_code_ranges data = q7_find_data_ranges(all->program->object);
  Q7_FOR_EACH(label, all->program->functions) {
    function *f = &Q7_APPEND(all->functions);
    f->label = label;
    read_bundles(all->program, &data, label, f);
  }
}
