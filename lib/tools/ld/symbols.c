/* Symbol resolution. */
#include "lib/tools/ld/link.h"

symbol *intern_global_symbol(program *linked, const char *name) {
  symbol *named = q7_intern_name(&linked->symbols_by_name, name, sizeof *named);
  if (!named->is_known) {
    named->is_known = true;
    named->definition.binding = STB_WEAK;
    Q7_APPEND(linked->globals) = named;
  }
  return named;
}

void require_symbol(program *linked, symbol *required) {
  if (!required->is_needed)
    Q7_APPEND(linked->needed) = required;
  required->is_needed = true;
}

typedef enum { ABSENT, WEAK, TENTATIVE, STRONG } strength;

static strength get_strength(const q7_symbol *definition) {
  return definition->kind == Q7_UNDEFINED  ? ABSENT
         : definition->kind == Q7_COMMON   ? TENTATIVE
         : definition->binding == STB_WEAK ? WEAK
                                           : STRONG;
}

static void define_symbol(symbol *named, input_file *file, const q7_symbol *definition) {
  named->definition = *definition;
  named->file = file;
  named->section = definition->kind == Q7_IN_SECTION ? &file->sections[definition->section] : NULL;
}

static uint32_t select_larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

static void resolve_symbol(program *linked, symbol *named, input_file *file,
                           const q7_symbol *candidate) {
  bool is_dropped =
      candidate->kind == Q7_IN_SECTION && file->sections[candidate->section].is_discarded;
  strength old = get_strength(&named->definition),
           new = is_dropped ? ABSENT : get_strength(candidate);
  if (new == ABSENT) {
    if (candidate->binding != STB_WEAK)
      require_symbol(linked, named);
  } else if (new > old) {
    define_symbol(named, file, candidate);
  } else if (new == TENTATIVE && old == TENTATIVE) {
    /* The value of a common symbol is its alignment. */
    named->definition.size = select_larger(named->definition.size, candidate->size);
    named->definition.value = select_larger(named->definition.value, candidate->value);
  } else if (new == STRONG && named->file && !linked->options.allows_multiple_definitions) {
    q7_report_error("%s: multiple definition of '%s'; first defined in %s", file->object->name,
                    named->name, named->file->object->name);
  }
}

void add_symbols(program *linked, input_file *file) {
  const q7_object *object = file->object;
  file->symbols = Q7_NEW(symbol *, object->symbol_count);
  symbol *locals = Q7_NEW(symbol, object->symbol_count);
  for (size_t i = 0; i < object->symbol_count; i++) {
    const q7_symbol *entry = &object->symbols[i];
    if (entry->binding == STB_LOCAL) {
      file->symbols[i] = locals++;
      file->symbols[i]->name = entry->name;
      define_symbol(file->symbols[i], file, entry);
    } else {
      const symbol *wrapped = linked->options.wrapped.count && entry->kind == Q7_UNDEFINED
                                  ? q7_find_name(&linked->symbols_by_name, entry->name)
                                  : NULL;
      file->symbols[i] = intern_global_symbol(
          linked, wrapped && wrapped->wrapped_name ? wrapped->wrapped_name : entry->name);
      resolve_symbol(linked, file->symbols[i], file, entry);
    }
  }
}

/* Gives each common symbol a section, in a file of the linker's own. */
void allocate_commons(program *linked) {
  size_t count = 0;
  for (size_t i = 0; i < linked->globals.count; i++)
    count += linked->globals.items[i]->definition.kind == Q7_COMMON;
  q7_object *object = Q7_NEW(q7_object, 1);
  *object = (q7_object){.name = "(common symbols)", .sections = Q7_NEW(q7_section, count)};
  input_file *file = Q7_APPEND(linked->files) = Q7_NEW(input_file, 1);
  *file = (input_file){.object = object, .sections = Q7_NEW(input_section, count)};

  for (size_t i = 0; i < linked->globals.count; i++) {
    symbol *common = linked->globals.items[i];
    q7_symbol *definition = &common->definition;
    if (definition->kind != Q7_COMMON)
      continue;
    if (__builtin_popcount(definition->value) > 1)
      q7_report_fatal_error("%s: the alignment of '%s' is not a power of two",
                            common->file->object->name, common->name);
    q7_section *header = &object->sections[object->section_count];
    *header = (q7_section){.name = q7_format_text(".bss.%s", common->name),
                           .type = SHT_NOBITS,
                           .flags = SHF_ALLOC | SHF_WRITE,
                           .size = definition->size,
                           .alignment = select_larger(definition->value, 1)};
    common->section = &file->sections[object->section_count++];
    *common->section = (input_section){.header = header, .file = file, .is_common = true};
    definition->kind = Q7_IN_SECTION;
    definition->value = 0;
  }
}

bool is_in_program(const symbol *named) {
  return named->section ? named->section->is_live : named->definition.kind == Q7_ABSOLUTE;
}

uint32_t get_symbol_address(const symbol *named) {
  if (!is_in_program(named))
    return 0;
  return named->definition.value + (named->section ? named->section->address : 0);
}

const char *describe_site(const input_section *section, uint32_t offset) {
  const q7_object *object = section->file->object;
  for (size_t i = 0; i < object->symbol_count; i++) {
    const q7_symbol *enclosing = &object->symbols[i];
    if (&object->sections[enclosing->section] == section->header &&
        offset - enclosing->value < enclosing->size)
      return q7_format_text("%s: in %s '%s'", object->name,
                            enclosing->type == STT_FUNC ? "function" : "variable", enclosing->name);
  }
  return q7_format_text("%s: at %s+0x%x", object->name, section->header->name, offset);
}

static void check_section(const input_section *section) {
  for (size_t i = 0; i < section->header->relocation_count; i++) {
    const q7_relocation *reference = &section->header->relocations[i];
    symbol *target = section->file->symbols[reference->symbol];
    if (is_in_program(target) || target->is_reported || !(target->section || target->is_needed))
      continue;
    target->is_reported = true;
    q7_report_error(target->section ? "%s: reference to '%s', which is in a discarded section"
                                    : "%s: undefined reference to '%s'",
                    describe_site(section, reference->offset), target->name);
  }
}

void check_references(const program *linked) {
  for (size_t i = 0; i < linked->outputs.count; i++) {
    const output_section *output = linked->outputs.items[i];
    for (size_t j = 0; j < output->inputs.count && output->rank != RANK_UNLOADED; j++)
      check_section(output->inputs.items[j]);
  }
  Q7_FOR_EACH(name, linked->options.must_be_defined) {
    if (!is_in_program(q7_find_name(&linked->symbols_by_name, *name)))
      q7_report_error("the required symbol '%s' is not defined", *name);
  }
  if (is_in_program(linked->entry))
    return;
  if (linked->options.entry || linked->options.removes_unused_sections)
    q7_report_error("the entry symbol '%s' is not defined", linked->entry->name);
  else
    report_warning(linked, "no symbol '_start'; starting at the first byte of .text");
}
