/* Lays out and serializes an ELF file, for programs and for relocatable objects. */
#ifndef Q7_LIB_TOOLS_LD_ELF_FILE_H
#define Q7_LIB_TOOLS_LD_ELF_FILE_H

#include "lib/tools/ld/link.h"

enum { FILE_ALIGNMENT = 64 };

typedef Q7_LIST(char) string_table;

typedef struct {
  Q7_LIST(Elf32_Sym) entries;
  string_table names;
  size_t local_count;
} symbol_table;

typedef struct {
  Q7_LIST(Elf32_Shdr) headers;
  Q7_LIST(const void *) contents; /* by section; NULL where the caller writes them */
  string_table names;
  uint64_t end;
} file_plan;

uint32_t add_string(string_table *table, const char *text);
file_plan create_file_plan(size_t segment_count);
/* Returns the section's offset: header.sh_offset unless that is 0, and otherwise the next one that
   agrees with its address as a loader expects. */
uint32_t plan_section(file_plan *plan, const char *name, Elf32_Shdr header, const void *contents);
void plan_symbol_table(file_plan *plan, const symbol_table *symbols);
/* `header` needs only e_type, e_entry, e_flags and e_phnum. */
q7_bytes serialize_file(file_plan *plan, Elf32_Ehdr header);

#endif
