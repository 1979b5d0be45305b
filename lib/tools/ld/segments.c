/* Checks the finished layout, and derives the program headers from it. */
#include "lib/tools/ld/link.h"

#include <stdlib.h>

typedef struct {
  uint64_t start, end;
  const char *name;
} address_range;

uint32_t get_file_size(const output_section *output) {
  return output->type == SHT_NOBITS ? 0 : output->size;
}

static int compare_starts(const void *a, const void *b) {
  return Q7_ORDER(((const address_range *)a)->start, ((const address_range *)b)->start);
}

static void check_overlaps(const program *linked, bool uses_load_addresses) {
  Q7_LIST(address_range) ranges = {0};
  Q7_FOR_EACH(entry, linked->outputs) {
    const output_section *output = *entry;
    uint64_t start = uses_load_addresses ? output->load_address : output->address,
             size = uses_load_addresses ? get_file_size(output) : output->size;
    if (size && output->rank != RANK_UNLOADED)
      Q7_APPEND(ranges) = (address_range){start, start + size, output->name};
  }
  Q7_SORT(ranges, compare_starts);
  for (size_t i = 1; i < ranges.count; i++)
    if (ranges.items[i].start < ranges.items[i - 1].end)
      q7_report_fatal_error("sections %s and %s overlap at %s 0x%x", ranges.items[i - 1].name,
                            ranges.items[i].name, uses_load_addresses ? "load address" : "address",
                            (unsigned)ranges.items[i].start);
}

static void measure_segment(output_segment *segment) {
  Q7_FOR_EACH(entry, segment->sections) {
    output_section *output = *entry;
    const output_section *first = segment->sections.items[0];
    uint32_t offset = output->address - first->address;
    if (output->address < first->address || offset < segment->size ||
        (get_file_size(output) && output->load_address - first->load_address != offset) ||
        (segment->type == PT_LOAD && output->segment))
      q7_report_fatal_error(
          "section %s cannot be in segment '%s': a loaded segment's sections need ascending "
          "addresses, one load offset, and no other loaded segment",
          output->name, segment->name);
    if (segment->type == PT_LOAD)
      output->segment = segment;
    segment->size = offset + output->size;
    if (get_file_size(output))
      segment->file_size = segment->size;
  }
}

/* A script's empty sections only position its symbols, which become absolute. */
static void remove_empty_sections(program *linked) {
  size_t count = 0;
  Q7_FOR_EACH(entry, linked->outputs) {
    output_section *output = *entry;
    output->index = output->size ? count + 1 : SHN_ABS;
    if (output->size)
      linked->outputs.items[count++] = output;
  }
  linked->outputs.count = count;
}

void finish_layout(program *linked) {
  Q7_FOR_EACH(start, linked->options.section_starts) {
    if (!find_output_section(linked, start->name))
      report_warning(linked, q7_format_text("there is no section %s to start at 0x%x", start->name,
                                            start->address));
  }
  if (linked->has_scripted_layout)
    remove_empty_sections(linked);
  check_overlaps(linked, false);
  check_overlaps(linked, true);
  bool has_declared_segments = linked->segments.count;
  Q7_FOR_EACH(output, linked->outputs) {
    if (has_declared_segments || (*output)->rank == RANK_UNLOADED || !(*output)->size)
      continue;
    output_segment segment = {.type = PT_LOAD, .flags = -1, .load_address = -1};
    Q7_APPEND(segment.sections) = *output;
    Q7_APPEND(linked->segments) = segment;
  }
  Q7_FOR_EACH(segment, linked->segments) { measure_segment(segment); }
}
