/* -r: merges the inputs into one object, which keeps their relocations and COMDAT groups. */
#include "lib/tools/ld/elf_file.h"

#include <string.h>

static const uint32_t preserved_flags =
    SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS | SHF_GROUP | SHF_GNU_RETAIN;

/* Sections with equal names and flags merge, except for the members of a group. */
static void merge_section(program *linked, input_section *section) {
  const q7_section *header = section->header;
  uint32_t flags = header->flags & preserved_flags;
  output_section *output =
      flags & SHF_GROUP
          ? Q7_NEW(output_section, 1)
          : q7_intern_name(&linked->outputs_by_name, q7_format_text("%x %s", flags, header->name),
                           sizeof *output);
  if (!output->inputs.count) {
    Q7_APPEND(linked->outputs) = output;
    output->index = linked->outputs.count;
  }
  append_input_section(output, section);
  output->flags = flags;
  section->is_live = true;
  section->address = output->size + (-output->size & (header->alignment - 1));
  if ((uint64_t)section->address + header->size > INT32_MAX)
    q7_report_fatal_error("section %s would be larger than 2 GiB", header->name);
  output->size = section->address + header->size;
}

static void add_object_symbol(symbol_table *table, symbol *named) {
  const q7_symbol *definition = &named->definition;
  if (named->section && !named->section->is_live)
    return;
  named->output_index = table->entries.count;
  Q7_APPEND(table->entries) = (Elf32_Sym){
      .st_name = add_string(&table->names, named->name),
      .st_value = definition->value + (named->section ? named->section->address : 0),
      .st_size = definition->size,
      .st_info = ELF32_ST_INFO(
          definition->kind == Q7_UNDEFINED && named->is_needed ? STB_GLOBAL : definition->binding,
          definition->type),
      .st_shndx = named->section                    ? named->section->output->index
                  : definition->kind == Q7_COMMON   ? SHN_COMMON
                  : definition->kind == Q7_ABSOLUTE ? SHN_ABS
                                                    : SHN_UNDEF};
}

/* A section's symbol has the section's index. */
static symbol_table collect_object_symbols(const program *linked) {
  symbol_table table = {0};
  Q7_APPEND(table.entries) = (Elf32_Sym){.st_name = add_string(&table.names, "")};
  for (size_t i = 1; i <= linked->outputs.count; i++)
    Q7_APPEND(table.entries) =
        (Elf32_Sym){.st_info = ELF32_ST_INFO(STB_LOCAL, STT_SECTION), .st_shndx = i};
  Q7_FOR_EACH(file, linked->files) {
    for (size_t i = 1; i < (*file)->object->symbol_count; i++) {
      symbol *named = (*file)->symbols[i];
      if (named->definition.type == STT_SECTION)
        named->output_index =
            named->section && named->section->is_live ? named->section->output->index : 0;
      else if (named->definition.binding == STB_LOCAL)
        add_object_symbol(&table, named);
    }
  }
  table.local_count = table.entries.count;
  Q7_FOR_EACH(named, linked->globals) { add_object_symbol(&table, *named); }
  return table;
}

/* Returns the index of the relocation section, or 0 if there is none. */
static uint32_t plan_relocations(file_plan *plan, const output_section *output,
                                 uint32_t symbol_table_index) {
  Q7_LIST(Elf32_Rela) entries = {0};
  Q7_FOR_EACH(entry, output->inputs) {
    const input_section *section = *entry;
    for (size_t i = 0; i < section->header->relocation_count; i++) {
      const q7_relocation *reference = &section->header->relocations[i];
      const symbol *target = section->file->symbols[reference->symbol];
      if (target->section && !target->section->is_live && output->flags & SHF_ALLOC)
        q7_report_error("%s: reference to '%s', which is in a discarded section",
                        describe_site(section, reference->offset), target->name);
      uint32_t shift =
          target->definition.type == STT_SECTION && target->section ? target->section->address : 0;
      Q7_APPEND(entries) = (Elf32_Rela){section->address + reference->offset,
                                        ELF32_R_INFO(target->output_index, reference->type),
                                        (int32_t)(reference->addend + shift)};
    }
  }
  if (!entries.count)
    return 0;
  plan_section(plan, q7_format_text(".rela%s", output->inputs.items[0]->header->name),
               (Elf32_Shdr){.sh_type = SHT_RELA,
                            .sh_flags = SHF_INFO_LINK | (output->flags & SHF_GROUP),
                            .sh_size = entries.count * sizeof(Elf32_Rela),
                            .sh_link = symbol_table_index,
                            .sh_info = output->index,
                            .sh_addralign = 4,
                            .sh_entsize = sizeof(Elf32_Rela)},
               entries.items);
  return plan->headers.count - 1;
}

static void plan_group(file_plan *plan, const input_file *file, const q7_section *group,
                       const uint32_t *relocation_indices, uint32_t symbol_table_index) {
  Q7_LIST(uint32_t) words = {0};
  Q7_APPEND(words) = q7_read_word(group->bytes);
  for (uint32_t offset = 4; offset + 4 <= group->size; offset += 4) {
    uint32_t member = q7_read_word(group->bytes + offset);
    if (member >= file->object->section_count || !file->sections[member].is_live)
      continue;
    uint32_t index = Q7_APPEND(words) = file->sections[member].output->index;
    if (relocation_indices[index])
      Q7_APPEND(words) = relocation_indices[index];
  }
  if (words.count > 1)
    plan_section(plan, group->name,
                 (Elf32_Shdr){.sh_type = SHT_GROUP,
                              .sh_size = words.count * 4,
                              .sh_link = symbol_table_index,
                              .sh_info = file->symbols[group->info]->output_index,
                              .sh_addralign = 4,
                              .sh_entsize = 4},
                 words.items);
}

q7_bytes build_relocatable_object(program *linked) {
  visit_input_sections(linked, merge_section);
  file_plan plan = create_file_plan(0);
  Q7_FOR_EACH(entry, linked->outputs) {
    output_section *output = *entry;
    output->rank = compute_rank_from_flags(output);
    uint8_t *contents = get_file_size(output) ? Q7_NEW(uint8_t, output->size) : NULL;
    Q7_FOR_EACH(section, output->inputs) {
      if (contents && (*section)->header->bytes)
        memcpy(contents + (*section)->address, (*section)->header->bytes, (*section)->header->size);
    }
    plan_section(&plan, output->inputs.items[0]->header->name,
                 (Elf32_Shdr){.sh_type = output->type,
                              .sh_flags = output->flags,
                              .sh_size = output->size,
                              .sh_addralign = output->alignment},
                 contents);
  }
  symbol_table symbols = collect_object_symbols(linked);
  uint32_t symbol_table_index = plan.headers.count;
  plan_symbol_table(&plan, &symbols);
  uint32_t *relocation_indices = Q7_NEW(uint32_t, linked->outputs.count + 1);
  Q7_FOR_EACH(output, linked->outputs) {
    relocation_indices[(*output)->index] = plan_relocations(&plan, *output, symbol_table_index);
  }
  Q7_FOR_EACH(file, linked->files) {
    for (size_t i = 0; i < (*file)->object->section_count; i++)
      if ((*file)->object->sections[i].type == SHT_GROUP)
        plan_group(&plan, *file, &(*file)->object->sections[i], relocation_indices,
                   symbol_table_index);
  }
  return serialize_file(
      &plan,
      (Elf32_Ehdr){.e_type = ET_REL, .e_flags = merge_flags(linked) & ~Q7_ELF_ASSUME_LOCAL_MEMORY});
}
