/* Builds the program's ELF file: the segments and sections, then the symbols. */
#include "lib/tools/ld/elf_file.h"

#include "lib/isa/encode.h"

#include <string.h>

static void add_symbol(symbol_table *table, const symbol *named) {
  const q7_symbol *definition = &named->definition;
  if (!is_in_program(named) || definition->type == STT_SECTION || !named->name[0] ||
      strncmp(named->name, ".L", 2) == 0)
    return;
  /* Symbolizers would take a loop marker in a section for a function. They skip absolute symbols.
   */
  bool is_absolute = !named->section || strncmp(named->name, "$q7.", 4) == 0;
  Q7_APPEND(table->entries) = (Elf32_Sym){
      .st_name = add_string(&table->names, named->name),
      .st_value = get_symbol_address(named),
      .st_size = definition->size,
      .st_info = ELF32_ST_INFO(definition->binding,
                               definition->type == STT_TLS ? STT_OBJECT : definition->type),
      .st_shndx = named->base   ? named->base->index
                  : is_absolute ? SHN_ABS
                                : named->section->output->index};
}

static void add_veneer_symbols(symbol_table *table, input_section *section) {
  for (size_t i = 0; i < section->veneers.count; i++)
    add_symbol(
        table,
        &(symbol){.name = q7_format_text("%s.veneer", section->veneers.items[i].target->name),
                  .section = section,
                  .definition = {.value = get_veneer_address(section, i) - section->address,
                                 .size = VENEER_BYTES,
                                 .type = STT_FUNC}});
}

static symbol_table collect_symbols(const program *linked) {
  symbol_table table = {0};
  Q7_APPEND(table.entries) = (Elf32_Sym){.st_name = add_string(&table.names, "")};
  for (size_t i = 0; i < linked->files.count; i++) {
    const input_file *file = linked->files.items[i];
    for (size_t j = 0; j < file->object->symbol_count; j++)
      if (file->object->symbols[j].binding == STB_LOCAL && !linked->options.strips_locals)
        add_symbol(&table, file->symbols[j]);
    for (size_t j = 0; j < file->object->section_count; j++)
      add_veneer_symbols(&table, &file->sections[j]);
  }
  table.local_count = table.entries.count;
  for (size_t i = 0; i < linked->globals.count; i++)
    add_symbol(&table, linked->globals.items[i]);
  return table;
}

/* EF_Q7_PROVISIONAL_ENCODING is set if any code that stays came from an object that has it. */
uint32_t merge_flags(const program *linked) {
  uint32_t flags = Q7_ELF_FLAGS;
  const symbol *assumption = q7_find_name(&linked->symbols_by_name, Q7_ASSUME_LOCAL_MEMORY_SYMBOL);
  if (assumption && assumption->definition.kind == Q7_ABSOLUTE)
    flags |= Q7_ELF_ASSUME_LOCAL_MEMORY;
  for (size_t i = 0; i < linked->outputs.count; i++) {
    const output_section *output = linked->outputs.items[i];
    for (size_t j = 0; j < output->inputs.count && output->rank != RANK_UNLOADED; j++)
      flags |= output->inputs.items[j]->file->object->header.e_flags & EF_Q7_PROVISIONAL_ENCODING;
  }
  return flags;
}

static Elf32_Phdr describe_segment(const output_segment *segment) {
  Elf32_Phdr header = {.p_type = segment->type,
                       .p_filesz = segment->file_size,
                       .p_memsz = segment->size,
                       .p_align = FILE_ALIGNMENT};
  Q7_FOR_EACH(output, segment->sections) {
    header.p_flags |= PF_R | ((*output)->flags & SHF_WRITE ? PF_W : 0) |
                      ((*output)->flags & SHF_EXECINSTR ? PF_X : 0);
  }
  if (segment->sections.count) {
    const output_section *first = segment->sections.items[0];
    header.p_offset = first->file_offset;
    header.p_vaddr = first->address;
    header.p_paddr = first->load_address;
  }
  if (segment->flags >= 0)
    header.p_flags = segment->flags;
  if (segment->load_address >= 0)
    header.p_paddr = segment->load_address;
  return header;
}

/* A segment's first section reserves the file range of the whole segment. */
static void plan_output_section(file_plan *plan, output_section *output) {
  const output_section *first = output->segment ? output->segment->sections.items[0] : output;
  output->file_offset = plan_section(
      plan, output->name,
      (Elf32_Shdr){.sh_type = output->type,
                   .sh_flags = output->flags,
                   .sh_addr = output->address,
                   .sh_offset = first == output
                                    ? 0
                                    : first->file_offset + (output->address - first->address),
                   .sh_size = output->size,
                   .sh_addralign = output->alignment},
      NULL);
  if (output->segment && first == output)
    plan->end = (uint64_t)output->file_offset + output->segment->file_size;
}

static void write_output_section(const output_section *output, uint8_t *bytes) {
  Q7_FOR_EACH(patch, output->patches) {
    for (uint32_t i = 0; i < patch->size; i++)
      bytes[patch->offset + i] = patch->pattern >> (i % patch->pattern_size * 8);
  }
  Q7_FOR_EACH(section, output->inputs) {
    write_section(*section, bytes + ((*section)->address - output->address));
  }
}

static uint32_t get_entry_address(const program *linked) {
  const output_section *text = find_output_section(linked, ".text");
  return is_in_program(linked->entry) ? get_symbol_address(linked->entry)
         : text                       ? text->address
                                      : SYSTEM_RAM;
}

q7_bytes build_image(program *linked) {
  file_plan plan = create_file_plan(linked->segments.count);
  Q7_FOR_EACH(output, linked->outputs) { plan_output_section(&plan, *output); }
  if (!linked->options.strips_symbols) {
    symbol_table symbols = collect_symbols(linked);
    plan_symbol_table(&plan, &symbols);
  }
  q7_bytes image = serialize_file(&plan, (Elf32_Ehdr){.e_type = ET_EXEC,
                                                      .e_entry = get_entry_address(linked),
                                                      .e_flags = merge_flags(linked),
                                                      .e_phnum = linked->segments.count});
  uint8_t *next_header = image.bytes + sizeof(Elf32_Ehdr);
  Q7_FOR_EACH(segment, linked->segments) {
    Elf32_Phdr header = describe_segment(segment);
    next_header = mempcpy(next_header, &header, sizeof header);
  }
  Q7_FOR_EACH(output, linked->outputs) {
    if (get_file_size(*output))
      write_output_section(*output, image.bytes + (*output)->file_offset);
  }
  return image;
}
