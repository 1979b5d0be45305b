/* Which output section each input section joins, and in what order. */
#include "lib/tools/ld/link.h"

#include <stdlib.h>
#include <string.h>

static const struct {
  const char *prefix, *output;
} merged[] = {
    {".text", ".text"},
    {".literal", ".text"},
    {".rodata", ".rodata"},
    {".data", ".data"},
    {".bss", ".bss"},
    /* There is one thread, so its thread-local variables are plain ones. */
    {".tdata", ".data"},
    {".tbss", ".bss"},
    {".preinit_array", ".preinit_array"},
    {".init_array", ".init_array"},
    {".fini_array", ".fini_array"},
    {".ctors", ".init_array"},
    {".dtors", ".fini_array"},
    {".iram0", ".iram0.text"},
    {".dram0", ".dram0.data"},
    {".dram1", ".dram1.data"},
    {".xt.prop", ".xt.prop"},
};

/* Whether the name is the prefix, or starts with it and a dot. */
bool has_prefix(const char *name, const char *prefix) {
  size_t length = strlen(prefix);
  return strncmp(name, prefix, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

bool is_literal_pool(const q7_section *header) {
  const char *last_part = strrchr(header->name, '.');
  return has_prefix(header->name, ".literal") || (last_part && strcmp(last_part, ".literal") == 0);
}

const char *get_output_name(const q7_section *header) {
  for (size_t i = 0; i < sizeof merged / sizeof *merged; i++)
    if (has_prefix(header->name, merged[i].prefix))
      return merged[i].output;
  if (is_literal_pool(header))
    return q7_format_text("%.*s", (int)(strrchr(header->name, '.') - header->name), header->name);
  return header->name;
}

const char *get_bounded_section_name(const char *symbol_name) {
  static const char start[] = "__start_", stop[] = "__stop_";
  return strncmp(symbol_name, start, strlen(start)) == 0 ? symbol_name + strlen(start)
         : strncmp(symbol_name, stop, strlen(stop)) == 0 ? symbol_name + strlen(stop)
                                                         : NULL;
}

bool is_constructor_array(const char *output_name) {
  return strcmp(output_name, ".preinit_array") == 0 || strcmp(output_name, ".init_array") == 0 ||
         strcmp(output_name, ".fini_array") == 0;
}

section_rank compute_rank_from_flags(const output_section *output) {
  return !(output->flags & SHF_ALLOC)    ? RANK_UNLOADED
         : output->flags & SHF_EXECINSTR ? RANK_CODE
         : output->type == SHT_NOBITS    ? RANK_ZEROS
         : output->flags & SHF_WRITE     ? RANK_DATA
                                         : RANK_CONSTANTS;
}

static section_rank compute_rank(const output_section *output) {
  return strcmp(output->name, ".iram0.text") == 0   ? RANK_INSTRUCTION_RAM
         : strcmp(output->name, ".dram0.data") == 0 ? RANK_DATA_RAM_0
         : strcmp(output->name, ".dram1.data") == 0 ? RANK_DATA_RAM_1
                                                    : compute_rank_from_flags(output);
}

output_section *find_output_section(const program *linked, const char *name) {
  Q7_FOR_EACH(output, linked->outputs) {
    if (strcmp((*output)->name, name) == 0)
      return *output;
  }
  return NULL;
}

void append_input_section(output_section *output, input_section *section) {
  const q7_section *header = section->header;
  if (!output->inputs.count)
    output->type = header->type;
  if (output->type != header->type ||
      (header->type != SHT_NOBITS && header->type != SHT_INIT_ARRAY &&
       header->type != SHT_FINI_ARRAY))
    output->type = SHT_PROGBITS;
  output->flags |= header->flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR);
  if (output->alignment < header->alignment)
    output->alignment = header->alignment;
  section->output = output;
  section->order = output->inputs.count;
  Q7_APPEND(output->inputs) = section;
}

static void add_to_output_section(program *linked, input_section *section) {
  if (!section->is_live)
    return;
  output_section *output =
      q7_intern_name(&linked->outputs_by_name, get_output_name(section->header), sizeof *output);
  if (!output->inputs.count) {
    output->index = linked->outputs.count;
    Q7_APPEND(linked->outputs) = output;
  }
  append_input_section(output, section);
}

/* Lower runs first. .ctors.N and .dtors.N count the other way. */
long get_init_priority(const input_section *section) {
  enum { LAST = 65535 };
  const char *name = section->header->name, *number = strchr(name + 1, '.');
  if (!number)
    return LAST + 1;
  long priority = (unsigned short)strtol(number + 1, NULL, 10);
  return has_prefix(name, ".ctors") || has_prefix(name, ".dtors") ? LAST - priority : priority;
}

static int compare_priorities(const void *a, const void *b) {
  const input_section *first = *(input_section *const *)a, *second = *(input_section *const *)b;
  return Q7_ORDER(get_init_priority(first), get_init_priority(second))
             ?: Q7_ORDER(first->order, second->order);
}

static int compare_ranks(const void *a, const void *b) {
  const output_section *first = *(output_section *const *)a, *second = *(output_section *const *)b;
  return Q7_ORDER(first->rank, second->rank) ?: Q7_ORDER(first->index, second->index);
}

void visit_input_sections(program *linked, void (*visit)(program *, input_section *)) {
  /* l32r reaches only backwards, so a file's literals go ahead of its code. */
  for (size_t i = 0; i < linked->files.count; i++) {
    const input_file *file = linked->files.items[i];
    for (int is_literal_pass = 1; is_literal_pass >= 0; is_literal_pass--)
      for (size_t j = 0; j < file->object->section_count; j++)
        if (!file->sections[j].is_discarded &&
            is_literal_pool(file->sections[j].header) == is_literal_pass)
          visit(linked, &file->sections[j]);
  }
}

void gather_sections(program *linked) {
  visit_input_sections(linked, add_to_output_section);
  if (!linked->outputs.count)
    q7_report_fatal_error("the inputs hold no code or data");
  if (linked->outputs.count > SHN_LORESERVE / 2)
    q7_report_fatal_error("more than %d sections with different names", SHN_LORESERVE / 2);

  for (size_t i = 0; i < linked->outputs.count; i++) {
    output_section *output = linked->outputs.items[i];
    output->rank = compute_rank(output);
    if (output->rank < RANK_CODE)
      output->flags |= SHF_ALLOC;
    if (strcmp(output->name, ".init_array") == 0 || strcmp(output->name, ".fini_array") == 0)
      Q7_SORT(output->inputs, compare_priorities);
    for (size_t j = 0; j < output->inputs.count; j++)
      output->inputs.items[j]->order = j;
  }
  Q7_SORT(linked->outputs, compare_ranks);
  for (size_t i = 0; i < linked->outputs.count; i++)
    linked->outputs.items[i]->index = i + 1;
}
