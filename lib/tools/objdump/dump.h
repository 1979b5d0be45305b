/* The parts of q7-objdump. */
#ifndef Q7_LIB_TOOLS_OBJDUMP_DUMP_H
#define Q7_LIB_TOOLS_OBJDUMP_DUMP_H

#include "lib/elf/code_ranges.h"
#include "lib/elf/line_table.h"

typedef struct {
  bool disassembles, disassembles_all, shows_relocations, shows_source, shows_lines;
  bool shows_header, shows_sections, shows_symbols, shows_formats, hides_bytes, is_raw;
  const char *only_symbol;
  Q7_LIST(const char *) only_sections;
  uint32_t base, start;
  uint64_t stop;
} dump_options;

/* Prints the file name and line number, its text or both. */
void print_source(q7_position at, q7_names *files, const dump_options *options);

void print_header(const q7_object *object);
void print_sections(const q7_object *object);
void print_symbols(const q7_object *object);
void print_relocations(const q7_object *object);
void print_relocation(const q7_object *object, const q7_relocation *reference);
void print_reference(const q7_object *object, const q7_relocation *reference);

void disassemble_object(const q7_object *object, const dump_options *options);

/* The whole of q7-objdump. */
int q7_run_objdump(int count, char **arguments);

#endif
