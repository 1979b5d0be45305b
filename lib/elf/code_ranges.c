#include "lib/elf/code_ranges.h"

#include "lib/isa/relocate.h"

#include <stdlib.h>
#include <string.h>

static int compare_ranges(const void *a, const void *b) {
  const q7_code_range *first = a, *second = b;
  return Q7_ORDER(first->at, second->at) ?: Q7_ORDER(first->order, second->order);
}

size_t q7_count_ranges_before(const q7_code_ranges *list, q7_location at) {
  size_t low = 0;
  for (size_t high = list->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (list->items[middle].at < at)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static q7_code_range make_symbol_range(const q7_object *object, size_t index) {
  const q7_symbol *symbol = &object->symbols[index];
  return (q7_code_range){.at = q7_make_location(object, symbol->section, symbol->value),
                         .order = index,
                         .size = symbol->size,
                         .name = symbol->name};
}

q7_code_ranges q7_find_labels(const q7_object *object) {
  q7_code_ranges labels = {0};
  for (size_t i = 0; i < object->symbol_count; i++) {
    const q7_symbol *symbol = &object->symbols[i];
    if (symbol->kind == Q7_IN_SECTION && symbol->type != STT_SECTION && symbol->name[0] &&
        object->sections[symbol->section].flags & SHF_ALLOC)
      Q7_APPEND(labels) = make_symbol_range(object, i);
  }
  Q7_SORT(labels, compare_ranges);
  return labels;
}

static void add_properties(q7_code_ranges *spans, const q7_object *object,
                           const q7_section *table) {
  const q7_relocation *reference = table->relocations;
  size_t left = table->relocation_count;
  for (size_t at = 0; at + sizeof(q7_property) <= table->size; at += sizeof(q7_property)) {
    q7_property record;
    memcpy(&record, table->bytes + at, sizeof record);
    for (; left && reference->offset < at; left--)
      reference++;
    size_t section = 0;
    if (left && reference->offset == at) {
      section = object->symbols[reference->symbol].section;
      record.address += object->symbols[reference->symbol].value + reference->addend;
    }
    if (record.size && !(record.flags & Q7_SPAN_CODE))
      Q7_APPEND(*spans) =
          (q7_code_range){.at = q7_make_location(object, section, record.address),
                          .size = record.size,
                          .is_padding = !(record.flags & (Q7_SPAN_DATA | Q7_SPAN_LITERAL))};
  }
}

q7_code_ranges q7_find_data_ranges(const q7_object *object) {
  q7_code_ranges spans = {0};
  for (size_t i = 1; i < object->section_count; i++)
    if (object->sections[i].bytes && strstr(object->sections[i].name, ".xt.prop"))
      add_properties(&spans, object, &object->sections[i]);
  for (size_t i = 0; i < object->symbol_count; i++) {
    const q7_symbol *symbol = &object->symbols[i];
    if (symbol->type == STT_OBJECT && symbol->size &&
        object->sections[symbol->section].flags & SHF_EXECINSTR)
      Q7_APPEND(spans) = make_symbol_range(object, i);
  }
  Q7_SORT(spans, compare_ranges);
  return spans;
}
