#include "lib/tools/ld/elf_file.h"

#include <string.h>

uint32_t add_string(string_table *table, const char *text) {
  uint32_t offset = table->count;
  do
    Q7_APPEND(*table) = *text;
  while (*text++);
  return offset;
}

file_plan create_file_plan(size_t segment_count) {
  file_plan plan = {.end = sizeof(Elf32_Ehdr) + segment_count * sizeof(Elf32_Phdr)};
  Q7_APPEND(plan.headers) = (Elf32_Shdr){.sh_name = add_string(&plan.names, "")};
  Q7_APPEND(plan.contents) = NULL;
  return plan;
}

uint32_t plan_section(file_plan *plan, const char *name, Elf32_Shdr header, const void *contents) {
  header.sh_name = add_string(&plan->names, name);
  if (!header.sh_offset) {
    plan->end += (header.sh_addr - plan->end) % FILE_ALIGNMENT;
    header.sh_offset = plan->end;
    plan->end += header.sh_type == SHT_NOBITS ? 0 : header.sh_size;
  }
  if (plan->end > INT32_MAX)
    q7_report_fatal_error("the program would be larger than 2 GiB");
  if (plan->headers.count >= SHN_LORESERVE - 1)
    q7_report_fatal_error("the output would have more than %d sections", SHN_LORESERVE - 1);
  Q7_APPEND(plan->headers) = header;
  Q7_APPEND(plan->contents) = contents;
  return header.sh_offset;
}

void plan_symbol_table(file_plan *plan, const symbol_table *symbols) {
  plan_section(plan, ".symtab",
               (Elf32_Shdr){.sh_type = SHT_SYMTAB,
                            .sh_size = symbols->entries.count * sizeof(Elf32_Sym),
                            .sh_link = plan->headers.count + 1,
                            .sh_info = symbols->local_count,
                            .sh_addralign = 4,
                            .sh_entsize = sizeof(Elf32_Sym)},
               symbols->entries.items);
  plan_section(plan, ".strtab",
               (Elf32_Shdr){.sh_type = SHT_STRTAB, .sh_size = symbols->names.count},
               symbols->names.items);
}

q7_bytes serialize_file(file_plan *plan, Elf32_Ehdr header) {
  static const char own_name[] = ".shstrtab";
  plan_section(plan, own_name,
               (Elf32_Shdr){.sh_type = SHT_STRTAB, .sh_size = plan->names.count + sizeof own_name},
               NULL);
  plan->contents.items[plan->contents.count - 1] = plan->names.items;
  plan->end += -plan->end % sizeof(Elf32_Word);
  size_t header_bytes = plan->headers.count * sizeof(Elf32_Shdr);
  q7_bytes image = {Q7_NEW(uint8_t, plan->end + header_bytes), plan->end + header_bytes};
  header = (Elf32_Ehdr){
      .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
      .e_type = header.e_type,
      .e_machine = EM_XTENSA,
      .e_version = EV_CURRENT,
      .e_entry = header.e_entry,
      .e_phoff = header.e_phnum ? sizeof header : 0,
      .e_shoff = plan->end,
      .e_flags = header.e_flags,
      .e_ehsize = sizeof header,
      .e_phentsize = sizeof(Elf32_Phdr),
      .e_phnum = header.e_phnum,
      .e_shentsize = sizeof(Elf32_Shdr),
      .e_shnum = plan->headers.count,
      .e_shstrndx = plan->headers.count - 1};
  memcpy(image.bytes, &header, sizeof header);
  for (size_t i = 0; i < plan->headers.count; i++)
    if (plan->contents.items[i])
      memcpy(image.bytes + plan->headers.items[i].sh_offset, plan->contents.items[i],
             plan->headers.items[i].sh_size);
  memcpy(image.bytes + plan->end, plan->headers.items, header_bytes);
  return image;
}
