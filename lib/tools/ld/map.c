/* The text of -Map: each output section, its inputs, and their symbols. */
#include "lib/tools/ld/link.h"

#include <stdio.h>
#include <stdlib.h>

typedef Q7_LIST(const symbol *) symbol_list;

/* The order in which the map lists them. */
static int compare_symbols(const void *a, const void *b) {
  const symbol *first = *(const symbol *const *)a, *second = *(const symbol *const *)b;
  return Q7_ORDER(first->section->output->index, second->section->output->index)
  ?: Q7_ORDER(first->section->order, second->section->order)
  ?: Q7_ORDER(first->definition.value, second->definition.value);
}

static void add_map_symbol(symbol_list *list, const symbol *named) {
  if (named->section && is_in_program(named) && named->definition.type != STT_SECTION &&
      named->name[0] != '.')
    Q7_APPEND(*list) = named;
}

static symbol_list sort_symbols(const program *linked) {
  symbol_list list = {0};
  for (size_t i = 0; i < linked->globals.count; i++)
    add_map_symbol(&list, linked->globals.items[i]);
  for (size_t i = 0; i < linked->files.count; i++) {
    const input_file *file = linked->files.items[i];
    for (size_t j = 0; j < file->object->symbol_count; j++)
      if (file->object->symbols[j].binding == STB_LOCAL)
        add_map_symbol(&list, file->symbols[j]);
  }
  Q7_SORT(list, compare_symbols);
  return list;
}

q7_bytes describe_layout(const program *linked) {
  symbol_list symbols = sort_symbols(linked);
  char *text;
  size_t size, next = 0;
  FILE *map = open_memstream(&text, &size);
  if (!map)
    q7_report_fatal_error("out of memory");
  (void)fputs(" Address     Size Align Section, input, symbol\n", map);
  for (size_t i = 0; i < linked->outputs.count; i++) {
    const output_section *output = linked->outputs.items[i];
    (void)fprintf(map, "%08x %8x %5u %s\n", output->address, output->size, output->alignment,
                  output->name);
    for (size_t j = 0; j < output->inputs.count; j++) {
      const input_section *section = output->inputs.items[j];
      if (section->veneers.count)
        (void)fprintf(map, "%08x %8zx %5u   (veneers)\n", get_veneer_address(section, 0),
                      section->veneers.count * VENEER_BYTES, 4);
      if (section->header->size)
        (void)fprintf(map, "%08x %8x %5u   %s:(%s)\n", section->address, section->header->size,
                      section->header->alignment, section->file->object->name,
                      section->header->name);
      for (; next < symbols.count && symbols.items[next]->section == section; next++)
        (void)fprintf(map, "%08x %8x           %s\n", get_symbol_address(symbols.items[next]),
                      symbols.items[next]->definition.size, symbols.items[next]->name);
    }
  }
  (void)fclose(map);
  q7_defer_release(free, text);
  return (q7_bytes){(uint8_t *)text, size};
}
