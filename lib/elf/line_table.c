#include "lib/elf/line_table.h"

#include "lib/isa/relocate.h"

#include <assert.h>
#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

const uint32_t *q7_compute_section_bases(const q7_object *object) {
  enum { ALIGNMENT = 64 };
  uint32_t *bases = Q7_NEW(uint32_t, object->section_count), next = 0;
  for (size_t i = 1; i < object->section_count && object->header.e_type == ET_REL; i++)
    if (object->sections[i].flags & SHF_EXECINSTR) {
      bases[i] = __builtin_align_up(next, ALIGNMENT);
      next = bases[i] + object->sections[i].size;
    }
  return bases;
}

/* libdw cannot relocate Xtensa objects. */
static void relocate_debug_section(const q7_object *object, const q7_section *section,
                                   const uint32_t *bases) {
  for (size_t i = 0; i < section->relocation_count; i++) {
    const q7_relocation *reference = &section->relocations[i];
    const q7_symbol *target = &object->symbols[reference->symbol];
    uint8_t *site = section->bytes + reference->offset;
    if (reference->type == Q7_R_32 && section->size - reference->offset >= sizeof(uint32_t))
      q7_write_word(site, q7_read_word(site) + bases[target->section] + target->value +
                              reference->addend);
  }
}

static q7_position make_position(Dwarf_Die *unit, const char *file, int line) {
  Dwarf_Attribute attribute;
  const char *directory = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
  if (!file || !directory)
    return (q7_position){file, file, line};
  if (*file != '/')
    return (q7_position){file, q7_format_text("%s/%s", directory, file), line};
  size_t length = strlen(directory);
  bool is_inside = !strncmp(file, directory, length) && file[length] == '/';
  return (q7_position){is_inside ? file + length + 1 : file, file, line};
}

static void read_unit(q7_lines *lines, Dwarf_Die *unit) {
  Dwarf_Lines *table;
  size_t count;
  if (dwarf_getsrclines(unit, &table, &count))
    return;
  const char *previous = NULL;
  q7_line line = {.unit = *unit};
  for (size_t i = 0; i + 1 < count; i++) {
    Dwarf_Line *row = dwarf_onesrcline(table, i);
    const char *file = dwarf_linesrc(row, NULL, NULL);
    Dwarf_Addr start, end;
    bool is_last;
    int number;
    unsigned discriminator;
    if (!file || dwarf_lineaddr(row, &start) ||
        dwarf_lineaddr(dwarf_onesrcline(table, i + 1), &end) ||
        dwarf_lineendsequence(row, &is_last) || is_last || dwarf_lineno(row, &number) ||
        dwarf_linediscriminator(row, &discriminator))
      continue;
    if (start >= end) {
      /* See emitSlotLines in llvm-target/Target/AsmPrinter.cpp. */
      if (discriminator - 1 < Q7_MAX_SLOTS)
        line.slot_lines[discriminator - 1] = number;
      continue;
    }
    if (file != previous)
      line.position = make_position(unit, previous = file, 0);
    line.start = start, line.end = end, line.position.line = number;
    if (number > 0)
      Q7_APPEND(*lines) = line;
    memset(line.slot_lines, 0, sizeof line.slot_lines);
  }
}

static int compare_lines(const void *a, const void *b) {
  return Q7_ORDER(((const q7_line *)a)->start, ((const q7_line *)b)->start);
}

static void close_dwarf(void *dwarf) { dwarf_end(dwarf); }

/* Clang writes no .debug_aranges, which libdw's own look-up needs, so the lines are indexed here.
 */
q7_lines q7_read_lines(const q7_object *object, const uint32_t *bases) {
  for (size_t i = 1; i < object->section_count; i++)
    if (!strncmp(object->sections[i].name, ".debug_", strlen(".debug_")))
      relocate_debug_section(object, &object->sections[i], bases);
  q7_lines lines = {0};
  Dwarf *dwarf = dwarf_begin_elf(object->elf, DWARF_C_READ, NULL);
  q7_defer_release(close_dwarf, dwarf);
  Dwarf_Die unit;
  for (Dwarf_CU *at = NULL; dwarf && !dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL);)
    read_unit(&lines, &unit);
  Q7_SORT(lines, compare_lines);
  return lines;
}

static int compare_with_line(const void *key, const void *member) {
  uint32_t address = *(const uint32_t *)key;
  return address < ((const q7_line *)member)->start ? -1
                                                    : address >= ((const q7_line *)member)->end;
}

q7_position q7_find_position(const q7_lines *lines, uint32_t address) {
  const q7_line *found = Q7_SEARCH(*lines, &address, compare_with_line);
  return found ? found->position : (q7_position){0};
}

q7_position q7_find_slot_position(const q7_lines *lines, uint32_t address, unsigned slot) {
  assert(slot < Q7_MAX_SLOTS);
  const q7_line *found = Q7_SEARCH(*lines, &address, compare_with_line);
  q7_position position = found ? found->position : (q7_position){0};
  if (found && found->start == address && found->slot_lines[slot] > 0)
    position.line = found->slot_lines[slot];
  return position;
}

static q7_position get_call_position(Dwarf_Die *unit, Dwarf_Die *inlined) {
  Dwarf_Attribute attribute;
  Dwarf_Word file, line;
  Dwarf_Files *files;
  if (dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) ||
      dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &line) ||
      dwarf_getsrcfiles(unit, &files, NULL))
    return (q7_position){0};
  return make_position(unit, dwarf_filesrc(files, file, NULL, NULL), (int)line);
}

q7_inlined_chain q7_find_inlined_calls(const q7_lines *lines, uint32_t address) {
  q7_line *found = Q7_SEARCH(*lines, &address, compare_with_line);
  Dwarf_Die *innermost = NULL, *scopes = NULL;
  int depth = found && dwarf_getscopes(&found->unit, address, &innermost) > 0
                  ? dwarf_getscopes_die(innermost, &scopes)
                  : 0;
  q7_inlined_chain chain = {0};
  for (int i = 0; i < depth; i++)
    if (dwarf_tag(&scopes[i]) == DW_TAG_inlined_subroutine)
      Q7_APPEND(chain) = (q7_inlined){dwarf_diename(&scopes[i]) ?: "??",
                                      get_call_position(&found->unit, &scopes[i])};
  free(innermost);
  free(scopes);
  return chain;
}
