/* Headers, symbols and relocations. */
#include "lib/tools/objdump/dump.h"

#include "lib/isa/relocate.h"

#include <stdio.h>

void print_header(const q7_object *object) {
  uint32_t flags = object->header.e_flags;
  printf("flags 0x%08x: %s\nstart address 0x%08x\n", flags,
         flags & EF_Q7_PROVISIONAL_ENCODING
             ? "holds encodings that are not the vendor's; runs only on q7-sim"
             : "vendor encodings only",
         (uint32_t)object->header.e_entry);
}

void print_sections(const q7_object *object) {
  puts("\nSections:\nIdx Name               Size      VMA       Algn  Type");
  for (size_t i = 1; i < object->section_count; i++) {
    const q7_section *section = &object->sections[i];
    printf("%3zu %-18s %08x  %08x  2**%-2d%s\n", i, section->name, section->size, section->address,
           __builtin_ctz(section->alignment),
           !(section->flags & SHF_ALLOC)    ? ""
           : section->flags & SHF_EXECINSTR ? " TEXT"
           : section->type == SHT_NOBITS    ? " BSS"
                                            : " DATA");
  }
}

void print_symbols(const q7_object *object) {
  static const char *const pseudo_sections[] = {
      [Q7_UNDEFINED] = "*UND*", [Q7_ABSOLUTE] = "*ABS*", [Q7_COMMON] = "*COM*"};
  puts("\nSYMBOL TABLE:");
  for (size_t i = 1; i < object->symbol_count; i++) {
    const q7_symbol *symbol = &object->symbols[i];
    printf("%08x %s     %c %s\t%08x %s\n", symbol->value,
           symbol->binding == STB_LOCAL   ? "l "
           : symbol->binding == STB_WEAK  ? " w"
           : symbol->kind == Q7_UNDEFINED ? "  "
                                          : "g ",
           symbol->type <= STT_FILE ? " OFdf"[symbol->type] : ' ',
           symbol->kind == Q7_IN_SECTION ? object->sections[symbol->section].name
                                         : pseudo_sections[symbol->kind],
           symbol->size, symbol->name);
  }
}

void print_reference(const q7_object *object, const q7_relocation *reference) {
  uint32_t addend = reference->addend;
  (void)fputs(object->symbols[reference->symbol].name, stdout);
  if (!reference->symbol)
    printf("0x%x", addend);
  else if (addend)
    printf(reference->addend < 0 ? "-0x%x" : "+0x%x", reference->addend < 0 ? -addend : addend);
}

void print_relocation(const q7_object *object, const q7_relocation *reference) {
  unsigned type = reference->type;
  const char *name = type == Q7_R_NONE         ? "NONE"
                     : type == Q7_R_32         ? "32"
                     : type == Q7_R_32_PCREL   ? "32_PCREL"
                     : type == Q7_R_ASM_EXPAND ? "ASM_EXPAND"
                                               : NULL;
  if (name)
    printf("R_XTENSA_%s\t", name);
  else if (type >= Q7_R_SLOT0_OP && type < Q7_R_SLOT0_ALT)
    printf("R_XTENSA_SLOT%u_OP\t", type - Q7_R_SLOT0_OP);
  else if (type >= Q7_R_SLOT0_ALT && type < Q7_R_SLOT_END)
    printf("R_XTENSA_SLOT%u_ALT\t", type - Q7_R_SLOT0_ALT);
  else
    printf("type %u\t", type);
  print_reference(object, reference);
  putchar('\n');
}

void print_relocations(const q7_object *object) {
  for (size_t i = 1; i < object->section_count; i++) {
    const q7_section *section = &object->sections[i];
    if (section->relocation_count)
      printf("\nRELOCATION RECORDS FOR [%s]:\n", section->name);
    for (size_t j = 0; j < section->relocation_count; j++) {
      printf("%08x ", section->relocations[j].offset);
      print_relocation(object, &section->relocations[j]);
    }
  }
}
