/* Reads ELF files and archives through libelf. Whatever these return has been checked, so that
   its indices and offsets can be trusted; a bad file is a fatal error. */
#ifndef Q7_LIB_ELF_OBJECT_H
#define Q7_LIB_ELF_OBJECT_H

#include "lib/support/tool.h"

#include <gelf.h>
#include <stdbool.h>

typedef struct {
  uint32_t offset, symbol;
  int32_t addend;
  uint8_t type;
} q7_relocation;

typedef struct {
  const char *name;
  uint32_t type, flags, address, size, alignment, info;
  uint8_t *bytes;             /* NULL if it takes no room in the file */
  q7_relocation *relocations; /* by offset */
  size_t relocation_count;
} q7_section;

typedef enum { Q7_UNDEFINED, Q7_ABSOLUTE, Q7_COMMON, Q7_IN_SECTION } q7_symbol_kind;

typedef struct {
  const char *name; /* the section's, for a section symbol */
  uint32_t value, size, section;
  q7_symbol_kind kind;
  uint8_t binding, type;
} q7_symbol;

typedef struct {
  const char *name; /* "libc.a(exit.o)" for a member */
  Elf *elf;
  GElf_Ehdr header;
  q7_section *sections;
  q7_symbol *symbols;
  size_t section_count, symbol_count;
} q7_object;

/* An object, a program or an archive. */
Elf *q7_open_elf(const char *path);

q7_object *q7_read_object(Elf *elf, const char *name);

/* The member whose header lies at *offset, which moves on to the next. Returns NULL at the end.
   Offset 0 asks for the first. */
q7_object *q7_read_member(Elf *archive, const char *path, size_t *offset);

/* The archive's symbols, up to one without a name. NULL if it has no index. */
const Elf_Arsym *q7_read_index(Elf *archive, const char *path);

uint32_t q7_read_word(const uint8_t *bytes);
void q7_write_word(uint8_t *bytes, uint32_t word);

#endif
