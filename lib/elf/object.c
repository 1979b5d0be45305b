#include "lib/elf/object.h"

#include <ar.h>
#include <stdlib.h>
#include <string.h>

static void close_elf(void *elf) { elf_end(elf); }

static _Noreturn void report_damaged_file(const char *name, const char *part) {
  q7_report_fatal_error("%s: the file is truncated or damaged: bad %s", name, part);
}

Elf *q7_open_elf(const char *path) {
  q7_bytes content = q7_read_file(path);
  elf_version(EV_CURRENT);
  Elf *elf = elf_memory((char *)content.bytes, content.size);
  q7_defer_release(close_elf, elf);
  if (!content.size)
    q7_report_fatal_error("%s: the file is empty", path);
  if (content.size >= SARMAG && memcmp(content.bytes, "!<thin>\n", SARMAG) == 0)
    q7_report_fatal_error("%s: thin archives are not supported", path);
  if (elf_kind(elf) == ELF_K_NONE && content.size >= SELFMAG &&
      memcmp(content.bytes, ELFMAG, SELFMAG) == 0)
    report_damaged_file(path, "ELF header");
  return elf;
}

static void read_sections(q7_object *object) {
  size_t names;
  if (elf_getshdrnum(object->elf, &object->section_count) ||
      (object->header.e_shoff && !object->section_count) || elf_getshdrstrndx(object->elf, &names))
    report_damaged_file(object->name, "section table");
  object->sections = Q7_NEW(q7_section, object->section_count);
  object->sections[0].name = "";
  for (size_t i = 1; i < object->section_count; i++) {
    Elf_Scn *handle = elf_getscn(object->elf, i);
    GElf_Shdr header;
    if (!gelf_getshdr(handle, &header) ||
        (header.sh_flags & SHF_COMPRESSED &&
         (elf_compress(handle, 0, 0) < 0 || !gelf_getshdr(handle, &header))))
      report_damaged_file(object->name, "section header");
    q7_section *section = &object->sections[i];
    *section = (q7_section){.name = elf_strptr(object->elf, names, header.sh_name),
                            .type = header.sh_type,
                            .flags = header.sh_flags,
                            .address = header.sh_addr,
                            .size = header.sh_size,
                            .alignment = header.sh_addralign ? header.sh_addralign : 1,
                            .info = header.sh_info};
    if (!section->name || section->alignment & (section->alignment - 1))
      report_damaged_file(object->name, "section header");
    if (section->type == SHT_NOBITS || !section->size)
      continue;
    Elf_Data *data = elf_getdata(handle, NULL);
    if (!data || !data->d_buf || data->d_size != section->size)
      report_damaged_file(object->name, q7_format_text("section %s", section->name));
    section->bytes = data->d_buf;
  }
}

static Elf_Data *get_section_data(const q7_object *object, size_t section) {
  return section ? elf_getdata(elf_getscn(object->elf, section), NULL) : NULL;
}

static size_t find_section(const q7_object *object, uint32_t type) {
  for (size_t i = 1; i < object->section_count; i++)
    if (object->sections[i].type == type)
      return i;
  return 0;
}

static void read_symbols(q7_object *object) {
  size_t table = find_section(object, SHT_SYMTAB);
  GElf_Shdr header;
  if (!table || !gelf_getshdr(elf_getscn(object->elf, table), &header))
    return;
  Elf_Data *entries = get_section_data(object, table);
  Elf_Data *large_indices = get_section_data(object, find_section(object, SHT_SYMTAB_SHNDX));
  object->symbol_count = header.sh_size / sizeof(Elf32_Sym);
  object->symbols = Q7_NEW(q7_symbol, object->symbol_count);
  for (size_t i = 0; i < object->symbol_count; i++) {
    GElf_Sym entry;
    Elf32_Word large_index;
    if (!gelf_getsymshndx(entries, large_indices, (int)i, &entry, &large_index))
      report_damaged_file(object->name, "symbol table");
    q7_symbol *symbol = &object->symbols[i];
    *symbol = (q7_symbol){.name = elf_strptr(object->elf, header.sh_link, entry.st_name),
                          .value = entry.st_value,
                          .size = entry.st_size,
                          .kind = entry.st_shndx == SHN_UNDEF    ? Q7_UNDEFINED
                                  : entry.st_shndx == SHN_ABS    ? Q7_ABSOLUTE
                                  : entry.st_shndx == SHN_COMMON ? Q7_COMMON
                                                                 : Q7_IN_SECTION,
                          .binding = GELF_ST_BIND(entry.st_info),
                          .type = GELF_ST_TYPE(entry.st_info)};
    if (symbol->kind == Q7_IN_SECTION)
      symbol->section = entry.st_shndx == SHN_XINDEX ? large_index : entry.st_shndx;
    if (!symbol->name || symbol->section >= object->section_count)
      report_damaged_file(object->name, "symbol");
    if (symbol->type == STT_SECTION)
      symbol->name = object->sections[symbol->section].name;
  }
}

static int compare_offsets(const void *a, const void *b) {
  return Q7_ORDER(((const q7_relocation *)a)->offset, ((const q7_relocation *)b)->offset);
}

static void read_relocations(q7_object *object, size_t table) {
  const q7_section *source = &object->sections[table];
  if (!source->info || source->info >= object->section_count || source->type == SHT_REL)
    report_damaged_file(object->name, "relocation section");
  q7_section *target = &object->sections[source->info];
  target->relocation_count = source->size / sizeof(Elf32_Rela);
  target->relocations = Q7_NEW(q7_relocation, target->relocation_count);
  Elf_Data *entries = get_section_data(object, table);
  bool is_sorted = true;
  for (size_t i = 0; i < target->relocation_count; i++) {
    GElf_Rela entry;
    if (!gelf_getrela(entries, (int)i, &entry) || !target->bytes || entry.r_offset > target->size ||
        GELF_R_SYM(entry.r_info) >= object->symbol_count)
      report_damaged_file(object->name, q7_format_text("relocation in %s", target->name));
    target->relocations[i] = (q7_relocation){entry.r_offset, GELF_R_SYM(entry.r_info),
                                             (int32_t)entry.r_addend, GELF_R_TYPE(entry.r_info)};
    is_sorted &= !i || target->relocations[i - 1].offset <= entry.r_offset;
  }
  if (!is_sorted)
    qsort(target->relocations, target->relocation_count, sizeof(q7_relocation), compare_offsets);
}

q7_object *q7_read_object(Elf *elf, const char *name) {
  q7_object *object = Q7_NEW(q7_object, 1);
  object->name = name;
  object->elf = elf;
  if (elf_kind(elf) != ELF_K_ELF || !gelf_getehdr(elf, &object->header))
    q7_report_fatal_error("%s: not an ELF file", name);
  if (object->header.e_machine != EM_XTENSA || gelf_getclass(elf) != ELFCLASS32 ||
      object->header.e_ident[EI_DATA] != ELFDATA2LSB)
    q7_report_fatal_error(
        "%s: an ELF file for another machine, not for 32-bit little-endian Xtensa", name);
  read_sections(object);
  read_symbols(object);
  for (size_t i = 1; i < object->section_count && object->header.e_type == ET_REL; i++)
    if (object->sections[i].type == SHT_RELA || object->sections[i].type == SHT_REL)
      read_relocations(object, i);
  return object;
}

q7_object *q7_read_member(Elf *archive, const char *path, size_t *offset) {
  size_t archive_size;
  elf_rawfile(archive, &archive_size);
  for (*offset = *offset ? *offset : SARMAG; *offset < archive_size;) {
    Elf *member = elf_rand(archive, *offset) ? elf_begin(-1, ELF_C_READ_MMAP, archive) : NULL;
    q7_defer_release(close_elf, member);
    const Elf_Arhdr *header = elf_getarhdr(member);
    if (!header || header->ar_size < 0)
      report_damaged_file(path, "archive member");
    *offset += sizeof(struct ar_hdr) + header->ar_size + header->ar_size % 2;
    /* The index and the table of long names start with a slash. */
    if (header->ar_name[0] != '/')
      return q7_read_object(member, q7_format_text("%s(%s)", path, header->ar_name));
  }
  return NULL;
}

/* libelf trusts the index to hold as many names as it counts. */
const Elf_Arsym *q7_read_index(Elf *archive, const char *path) {
  size_t size, first = SARMAG + sizeof(struct ar_hdr);
  const uint8_t *bytes = (const uint8_t *)elf_rawfile(archive, &size);
  if (size < first)
    return NULL;
  size_t width = memcmp(bytes + SARMAG, "/ ", 2) == 0        ? 4
                 : memcmp(bytes + SARMAG, "/SYM64/", 7) == 0 ? 8
                                                             : 0;
  if (!width)
    return NULL;
  uint64_t count = 0, names = 0;
  for (size_t at = first; at < first + width && at < size; at++)
    count = count << 8 | bytes[at];
  for (uint64_t at = first + width * (count + 1); count < size && at < size && names < count; at++)
    names += !bytes[at];
  if (names < count || size < first + width)
    report_damaged_file(path, "symbol index");
  return elf_getarsym(archive, &size);
}

uint32_t q7_read_word(const uint8_t *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

void q7_write_word(uint8_t *bytes, uint32_t word) { memcpy(bytes, &word, sizeof word); }
