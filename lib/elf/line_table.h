/* Source positions, from DWARF through libdw. */
#ifndef Q7_LIB_ELF_LINE_TABLE_H
#define Q7_LIB_ELF_LINE_TABLE_H

#include "lib/elf/object.h"
#include "lib/isa/isa.h"

#include <elfutils/libdw.h>

typedef struct {
  const char *file; /* as the compiler was given it, or NULL if unknown */
  const char *path; /* the same from any directory */
  int line;
} q7_position;

typedef struct {
  uint32_t start, end;
  q7_position position;
  int slot_lines[Q7_MAX_SLOTS]; /* in the first bundle, where they are not 0 */
  Dwarf_Die unit;
} q7_line;

/* By address. Empty without debug information. */
typedef Q7_LIST(q7_line) q7_lines;

/* What to add to an offset or a symbol's value, by section, to get an address that tells sections
   apart: zeros for a program, and for an object its code laid end to end. */
const uint32_t *q7_compute_section_bases(const q7_object *object);

/* Relocates an object's debug sections in place, so it is called once. */
q7_lines q7_read_lines(const q7_object *object, const uint32_t *bases);

q7_position q7_find_position(const q7_lines *lines, uint32_t address);

/* For one operation of a bundle, which q7-clang may have given a line of its own. */
q7_position q7_find_slot_position(const q7_lines *lines, uint32_t address, unsigned slot);

/* A function that was inlined, and where it was called. */
typedef struct {
  const char *name;
  q7_position call;
} q7_inlined;
typedef Q7_LIST(q7_inlined) q7_inlined_chain;

/* Innermost first. */
q7_inlined_chain q7_find_inlined_calls(const q7_lines *lines, uint32_t address);

#endif
