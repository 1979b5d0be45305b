#include "runtime-sim/loader/program.h"

#include "runtime-sim/simcall.h"

#include <libiberty/demangle.h>
#include <stdlib.h>
#include <string.h>

static bool is_in_ram(uint64_t start, uint64_t end) {
  return end <= Q7_LOCAL_RAM_BYTES || (start >= Q7_DATA_RAM && end <= Q7_SYSTEM_RAM) ||
         (start >= Q7_SYSTEM_RAM && end <= Q7_SYSTEM_RAM + Q7_SYSTEM_RAM_BYTES);
}

static void add_segment(q7_segments *segments, const q7_object *object, q7_segment segment) {
  if (!is_in_ram(segment.address, (uint64_t)segment.address + segment.size))
    q7_report_fatal_error("%s: the %u bytes at 0x%08x lie outside the Q7's memory", object->name,
                          segment.size, segment.address);
  Q7_APPEND(*segments) = segment;
}

q7_segments q7_read_segments(const q7_program *program) {
  const q7_object *object = program->object;
  if (object->header.e_type != ET_EXEC)
    q7_report_fatal_error("%s: not a linked program; link it with q7-clang or q7-ld", object->name);
  size_t file_size;
  const uint8_t *file = (const uint8_t *)elf_rawfile(object->elf, &file_size);
  q7_segments segments = {0};
  uint64_t total = 0;
  for (int i = 0; i < object->header.e_phnum; i++) {
    GElf_Phdr header;
    if (!gelf_getphdr(object->elf, i, &header))
      q7_report_fatal_error("%s: the file is truncated or damaged: bad program header",
                            object->name);
    if (header.p_type != PT_LOAD || !header.p_memsz)
      continue;
    uint64_t offset = header.p_filesz ? header.p_offset : 0;
    if (header.p_filesz > header.p_memsz || offset + header.p_filesz > file_size ||
        (total += header.p_filesz) > Q7_SYSTEM_RAM_BYTES)
      q7_report_fatal_error("%s: the file is truncated or damaged: bad segment", object->name);
    /* The contents go to the load address; the program's start-up code copies them from there. */
    uint32_t bytes_in_place = header.p_paddr == header.p_vaddr ? header.p_filesz : 0;
    add_segment(&segments, object,
                (q7_segment){header.p_vaddr, header.p_memsz, bytes_in_place, file + offset});
    if (header.p_filesz > bytes_in_place)
      add_segment(&segments, object,
                  (q7_segment){header.p_paddr, header.p_filesz, header.p_filesz, file + offset});
  }
  if (!segments.count)
    q7_report_fatal_error("%s: there is nothing to load", object->name);
  return segments;
}

/* Plain assembly gives its symbols no type. */
static bool is_function_start(const q7_symbol *symbol, uint8_t first_byte) {
  enum { ENTRY_BYTE = 0x36 };
  return symbol->type == STT_FUNC || symbol->binding != STB_LOCAL || first_byte == ENTRY_BYTE;
}

static int compare_labels(const void *left, const void *right) {
  const q7_label *a = left, *b = right;
  return Q7_ORDER(a->address, b->address) ?: b->is_function - a->is_function ?: strcmp(a->symbol->name, b->symbol->name);
}

static q7_labels find_code_labels(const q7_object *object, const uint32_t *bases) {
  q7_labels labels = {0};
  for (size_t i = 0; i < object->symbol_count; i++) {
    const q7_symbol *symbol = &object->symbols[i];
    const q7_section *section = &object->sections[symbol->section];
    if (symbol->kind == Q7_ABSOLUTE && *symbol->name == '$') /* a loop marker, once linked */
      Q7_APPEND(labels) = (q7_label){symbol, symbol->value, symbol->value, false, NULL};
    uint32_t offset = symbol->value - section->address, remaining_bytes = section->size - offset;
    uint32_t address = bases[symbol->section] + symbol->value;
    if (*symbol->name && section->flags & SHF_EXECINSTR && section->bytes &&
        offset < section->size && (symbol->type == STT_FUNC || symbol->type == STT_NOTYPE) &&
        address + remaining_bytes > address)
      Q7_APPEND(labels) =
          (q7_label){symbol, address,
                     address + (symbol->size && symbol->size < remaining_bytes ? symbol->size
                                                                               : remaining_bytes),
                     is_function_start(symbol, section->bytes[offset]), NULL};
  }
  Q7_SORT(labels, compare_labels);
  return labels;
}

q7_program *q7_read_program(Elf *elf, const char *name) {
  q7_program *program = Q7_NEW(q7_program, 1);
  program->object = q7_read_object(elf, name);
  program->bases = q7_compute_section_bases(program->object);

  /* Any label that no function covers starts one. */
  q7_labels labels = find_code_labels(program->object, program->bases);
  q7_label *last = NULL;
  Q7_FOR_EACH(label, labels) {
    bool is_covered = last && label->address < last->end;
    if (*label->symbol->name == '$' ||
        (is_covered && (!label->is_function || label->address == last->address))) {
      Q7_APPEND(program->labels) = *label;
      continue;
    }
    if (is_covered)
      last->end = label->address;
    last = &Q7_APPEND(program->functions);
    *last = *label;
  }
  return program;
}

static int compare_with_function(const void *key, const void *member) {
  uint32_t address = *(const uint32_t *)key;
  const q7_label *function = member;
  return address < function->address ? -1 : address >= function->end;
}

q7_label *q7_find_function(const q7_program *program, uint32_t address) {
  return Q7_SEARCH(program->functions, &address, compare_with_function);
}

const char *q7_get_source_name(q7_label *label) {
  if (label && !label->source_name) {
    char *demangled = cplus_demangle_v3(label->symbol->name, DMGL_PARAMS);
    q7_defer_release(free, demangled);
    label->source_name = demangled ?: label->symbol->name;
  }
  return label ? label->source_name : "??";
}

const q7_lines *q7_get_line_table(q7_program *program) {
  if (!program->lines) {
    program->lines = Q7_NEW(q7_lines, 1);
    *program->lines = q7_read_lines(program->object, program->bases);
  }
  return program->lines;
}
