/* The disassembly. Nothing is decoded across a symbol or the start of data, so that after bytes
   that are not code the listing is back in step there. */
#include "lib/tools/objdump/dump.h"

#include "lib/isa/decode.h"
#include "lib/isa/print.h"
#include "lib/isa/relocate.h"

#include <stdio.h>
#include <string.h>

enum { ADDRESS_COLUMNS = 8, BYTE_COLUMNS = 8 * 3, LONG_ZERO_RUN = 8 };

typedef struct {
  const q7_object *object;
  const dump_options *options;
  q7_code_ranges labels, data;
  q7_lines lines;
  const uint32_t *bases;
  q7_names *sources;
  q7_position last_line;

  const q7_section *section;
  q7_location start; /* of the section */
  uint32_t offset;
  size_t next_relocation;
  bool is_reachable; /* from the instruction before */
  q7_location function_end;
} listing;

static void print_text(const char *text) { (void)fputs_unlocked(text, stdout); }
static q7_location get_location(const listing *list) { return list->start + list->offset; }
static const uint8_t *get_current_bytes(const listing *list) {
  return list->section->bytes + list->offset;
}

static void begin_line(const listing *list, unsigned size) {
  char line[ADDRESS_COLUMNS + 3 * Q7_MAX_BYTES + 8], digits[ADDRESS_COLUMNS];
  size_t length = q7_put_number(digits, (uint32_t)get_location(list), 16) - digits;
  memset(line, ' ', sizeof line);
  char *out = stpcpy(mempcpy(line + ADDRESS_COLUMNS - length, digits, length), ":\t");
  if (!list->options->hides_bytes) {
    for (unsigned i = 0; i < size; i++)
      *q7_put_number(q7_put_number(out + 3 * i, get_current_bytes(list)[i] >> 4, 16),
                     get_current_bytes(list)[i] & 15, 16) = ' ';
    out = stpcpy(out + (3 * size > BYTE_COLUMNS ? 3 * size : BYTE_COLUMNS) - 1, "\t");
  }
  *out = '\0';
  print_text(line);
}

static const q7_relocation *find_relocation_before(const listing *list, size_t index,
                                                   uint32_t end) {
  const q7_section *section = list->section;
  return index < section->relocation_count && section->relocations[index].offset < end
             ? &section->relocations[index]
             : NULL;
}

static void advance_offset(listing *list, uint32_t size, bool is_shown) {
  list->offset += size;
  for (const q7_relocation *reference;
       (reference = find_relocation_before(list, list->next_relocation, list->offset));
       list->next_relocation++)
    if (is_shown && list->options->shows_relocations) {
      printf("\t\t\t%x: ", reference->offset);
      print_relocation(list->object, reference);
    }
}

static void end_line(listing *list, unsigned size) {
  putchar_unlocked('\n');
  advance_offset(list, size, true);
}

static const q7_relocation *find_slot_relocation(const listing *list, unsigned position) {
  const q7_relocation *reference;
  for (size_t i = list->next_relocation;
       (reference = find_relocation_before(list, i, list->offset + 1)); i++)
    if (reference->type == Q7_R_SLOT0_OP + position || reference->type == Q7_R_SLOT0_ALT + position)
      return reference;
  return NULL;
}

static void print_nearest_label(const listing *list, uint32_t address) {
  q7_location target = (list->start & ~(q7_location)UINT32_MAX) | address;
  size_t earlier = q7_count_ranges_before(&list->labels, target + 1);
  const q7_code_range *label = earlier ? &list->labels.items[earlier - 1] : NULL;
  if (label && label->at >> 32 == target >> 32)
    printf(label->at == target ? " <%s>" : " <%s+0x%x>", label->name,
           (uint32_t)(target - label->at));
}

/* Assemblers refer to a local symbol by its section and offset. */
static void print_symbolic_operand(const listing *list, const q7_relocation *reference) {
  const q7_symbol *symbol = &list->object->symbols[reference->symbol];
  q7_location target = q7_make_location(list->object, symbol->section, reference->addend);
  size_t next = q7_count_ranges_before(&list->labels, target);
  if (symbol->type == STT_SECTION && next < list->labels.count &&
      list->labels.items[next].at == target)
    print_text(list->labels.items[next].name);
  else
    print_reference(list->object, reference);
}

/* An operand that the linker has yet to fill in shows as its symbol. */
static void print_op(const listing *list, const q7_op *op, unsigned position) {
  char text[Q7_TEXT_SIZE];
  q7_print_op(op, (uint32_t)get_location(list), text);
  const q7_relocation *reference = find_slot_relocation(list, position);
  char *last_operand = reference ? strrchr(text, ' ') : NULL;
  if (last_operand)
    last_operand[1] = '\0';
  print_text(text);
  uint32_t address;
  if (last_operand) {
    print_symbolic_operand(list, reference);
    print_text(op->opcode != Q7_OP_CONST16 ? "" : reference->type >= Q7_R_SLOT0_ALT ? "@h" : "@l");
  } else if (q7_find_code_address(op, (uint32_t)get_location(list), &address)) {
    print_nearest_label(list, address);
  }
}

static void list_instruction(listing *list, uint32_t available_bytes) {
  q7_bundle bundle;
  unsigned size = q7_decode_bundle(get_current_bytes(list), available_bytes, &bundle);
  list->is_reachable = true;
  if (!size) {
    size = q7_decode_length(get_current_bytes(list), available_bytes);
    begin_line(list, size += !size);
    print_text("<unknown>");
    end_line(list, size);
    return;
  }
  const q7_format *format = &q7_formats[bundle.format];
  bool is_bundle = q7_is_bundle_format(bundle.format);
  begin_line(list, size);
  print_text(is_bundle ? "{ " : "");
  if (is_bundle && list->options->shows_formats)
    printf("%s; ", format->name);
  for (unsigned i = 0; i < format->slot_count; i++) {
    print_text(i ? "; " : "");
    print_op(list, &bundle.ops[i], i);
    list->is_reachable &= !q7_instructions[bundle.ops[i].opcode].is_barrier;
  }
  print_text(is_bundle ? " }" : "");
  end_line(list, size);
}

static uint32_t count_zeros(const listing *list, uint32_t available_bytes) {
  uint32_t count = 0;
  while (count < available_bytes && !get_current_bytes(list)[count])
    count++;
  return count;
}

static void list_zeros(listing *list, uint32_t size) {
  print_text("\t...\n");
  advance_offset(list, size, true);
}

static void list_data(listing *list, uint32_t available_bytes, bool is_padding) {
  list->is_reachable = false;
  uint32_t zeros = count_zeros(list, available_bytes);
  if (zeros >= Q7_MAX_BYTES || (is_padding && zeros == available_bytes)) {
    list_zeros(list, zeros == available_bytes ? zeros : zeros & ~3U);
    return;
  }
  unsigned size = available_bytes >= 4 && get_location(list) % 4 == 0 ? 4 : 1;
  begin_line(list, size);
  if (size == 4)
    printf(".word 0x%08x", q7_read_word(get_current_bytes(list)));
  else
    printf(".byte 0x%02x", *get_current_bytes(list));
  end_line(list, size);
}

/* Padding that no table lists: the linker's, and that of raw code. Three zeros are also ill, and
   many instructions start with one, so a short run counts only where a function follows. */
static uint32_t detect_padding(const listing *list, uint32_t available_bytes) {
  uint32_t zeros = count_zeros(list, available_bytes), unaligned = (get_location(list) + zeros) % 4;
  bool may_pad = !list->is_reachable || get_location(list) == list->function_end;
  if (zeros == available_bytes &&
      (zeros >= LONG_ZERO_RUN ||
       (may_pad && (zeros < 3 || list->object->header.e_type == ET_EXEC))))
    return zeros;
  if (zeros >= LONG_ZERO_RUN)
    return zeros - unaligned;
  q7_bundle next;
  return may_pad && zeros && !unaligned &&
                 q7_decode_bundle(get_current_bytes(list) + zeros, available_bytes - zeros,
                                  &next) &&
                 next.ops[0].opcode == Q7_OP_ENTRY
             ? zeros
             : 0;
}

static void list_source(listing *list) {
  uint32_t base = list->bases[list->section - list->object->sections];
  q7_position at = q7_find_position(&list->lines, base + (uint32_t)get_location(list));
  if (at.path && (at.line != list->last_line.line || strcmp(at.path, list->last_line.path) != 0))
    print_source(list->last_line = at, list->sources, list->options);
}

static uint32_t clamp_to_next_range(const listing *list, const q7_code_ranges *stops, size_t next,
                                    uint32_t available_bytes) {
  return next < stops->count && stops->items[next].at - get_location(list) < available_bytes
             ? stops->items[next].at - get_location(list)
             : available_bytes;
}

static void list_range(listing *list, uint32_t end) {
  size_t label = q7_count_ranges_before(&list->labels, get_location(list));
  size_t span = q7_count_ranges_before(&list->data, list->start);
  q7_location data_end = 0;
  bool is_padding = false;
  while (list->offset < end) {
    for (; label < list->labels.count && list->labels.items[label].at <= get_location(list);
         label++) {
      printf("\n%08x <%s>:\n", (uint32_t)get_location(list), list->labels.items[label].name);
      if (list->labels.items[label].size)
        list->function_end = get_location(list) + list->labels.items[label].size;
      list->is_reachable = true;
      list->last_line.line = 0;
    }
    for (; span < list->data.count && list->data.items[span].at <= get_location(list); span++)
      if (list->data.items[span].at + list->data.items[span].size > data_end) {
        data_end = list->data.items[span].at + list->data.items[span].size;
        is_padding = list->data.items[span].is_padding;
      }
    list_source(list);
    uint32_t available_bytes = clamp_to_next_range(list, &list->labels, label,
                                                   list->section->size - list->offset),
             zeros;
    available_bytes = clamp_to_next_range(list, &list->data, span, available_bytes);
    if (get_location(list) < data_end)
      list_data(list,
                data_end - get_location(list) < available_bytes ? data_end - get_location(list)
                                                                : available_bytes,
                is_padding);
    else if ((zeros = detect_padding(list, available_bytes)))
      list_zeros(list, zeros);
    else
      list_instruction(list, available_bytes);
  }
}

static bool is_selected(const q7_section *section, const dump_options *options) {
  for (size_t i = 0; i < options->only_sections.count; i++)
    if (strcmp(options->only_sections.items[i], section->name) == 0)
      return true;
  return !options->only_sections.count &&
         section->flags & (options->disassembles_all ? SHF_ALLOC : SHF_EXECINSTR);
}

/* Narrows first..end to the symbol, which without a size runs up to the next. */
static void clip_to_symbol(const listing *list, q7_location *first, q7_location *end) {
  const q7_code_ranges *labels = &list->labels;
  size_t i = q7_count_ranges_before(labels, list->start),
         last = q7_count_ranges_before(labels, *end);
  while (i < last && strcmp(labels->items[i].name, list->options->only_symbol) != 0)
    i++;
  if (i >= last) {
    *end = *first;
    return;
  }
  const q7_code_range *found = &labels->items[i];
  size_t next = q7_count_ranges_before(labels, found->at + 1);
  q7_location stop = found->size   ? found->at + found->size
                     : next < last ? labels->items[next].at
                                   : *end;
  *first = found->at > *first ? found->at : *first;
  *end = stop < *end ? stop : *end;
}

static bool list_section(listing *list, size_t index) {
  const q7_section *section = list->section = &list->object->sections[index];
  const dump_options *options = list->options;
  list->start = q7_make_location(list->object, index, section->address);
  uint64_t limit = options->stop > section->address ? options->stop - section->address : 0;
  q7_location first =
      list->start + (options->start > section->address ? options->start - section->address : 0);
  q7_location end = list->start + (limit < section->size ? limit : section->size);
  if (options->only_symbol)
    clip_to_symbol(list, &first, &end);
  if (first >= end)
    return false;
  printf("\nDisassembly of section %s:\n", section->name);
  list->offset = list->next_relocation = 0;
  list->is_reachable = true;
  advance_offset(list, first - list->start, false);
  list_range(list, end - list->start);
  return true;
}

void disassemble_object(const q7_object *object, const dump_options *options) {
  listing list = {.object = object,
                  .options = options,
                  .labels = q7_find_labels(object),
                  .data = q7_find_data_ranges(object),
                  .bases = q7_compute_section_bases(object),
                  .sources = Q7_NEW(q7_names, 1),
                  .function_end = UINT64_MAX};
  if (object->elf && (options->shows_source || options->shows_lines))
    list.lines = q7_read_lines(object, list.bases);
  bool has_listed = false;
  for (size_t i = 1; i < object->section_count; i++)
    if (object->sections[i].bytes && is_selected(&object->sections[i], options))
      has_listed |= list_section(&list, i);
  if (!has_listed && options->only_symbol)
    (void)fprintf(stderr, "q7-objdump: warning: %s has no code named '%s'\n", object->name,
                  options->only_symbol);
}
