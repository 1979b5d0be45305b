#include "lib/elf/core_check.h"

#include "lib/isa/encode.h"

#include <string.h>

const q7_core *q7_require_core_file(const char *path, q7_core defaults) {
  const char *error = q7_load_core_file(path, &defaults);
  if (error)
    q7_report_fatal_error("%s", error);
  if (!q7_has_encodings())
    q7_report_fatal_error("%s has slots but no encodings; make a core file with q7-import-core",
                          path);
  return q7_loaded_core;
}

static const q7_symbol *find_absolute_symbol(const q7_object *object, const char *prefix,
                                             const char *suffix) {
  for (size_t i = 0; i < object->symbol_count; i++) {
    const q7_symbol *symbol = &object->symbols[i];
    if (symbol->kind == Q7_ABSOLUTE && !strncmp(symbol->name, prefix, strlen(prefix)) &&
        !strcmp(symbol->name + strlen(prefix), suffix))
      return symbol;
  }
  return NULL;
}

/* Whether a file without a hash has code that our tools encoded without a core file. GNU as and the
   vendor's assembler write .xtensa.info, and a stripped program has lost its hash. */
static bool has_default_encodings(const q7_object *object) {
  if (object->header.e_flags & EF_Q7_PROVISIONAL_ENCODING)
    return true;
  bool has_code = false;
  for (size_t i = 1; i < object->section_count; i++) {
    if (!strcmp(object->sections[i].name, ".xtensa.info"))
      return false;
    has_code |= object->sections[i].flags & SHF_EXECINSTR && object->sections[i].size;
  }
  return has_code && object->symbol_count > 1;
}

void q7_check_instruction_set(const q7_object *object) {
  const q7_symbol *recorded = find_absolute_symbol(object, Q7_CORE_HASH_SYMBOL, "");
  uint32_t hash = q7_loaded_core ? q7_loaded_core->instruction_set_hash : 0;
  if (recorded && !hash)
    q7_report_fatal_error("%s was built for the instruction set of a core file (hash %08x); pass "
                          "that file with --core=FILE",
                          object->name, recorded->value);
  if (recorded && recorded->value != hash)
    q7_report_fatal_error("%s was built for another core: its instruction set has the hash %08x, "
                          "and that of %s has %08x",
                          object->name, recorded->value, q7_loaded_core->path, hash);
  if (!recorded && hash && has_default_encodings(object))
    q7_report_fatal_error(
        "%s was built for another core: the default one; rebuild it with --core=%s", object->name,
        q7_loaded_core->path);
}

void q7_check_core_parameters(const q7_object *object, const q7_core *core) {
  for (q7_core_parameter i = 0; i < Q7_FIRST_TIMING_PARAMETER; i++) {
    const char *name = q7_core_parameter_names[i];
    const q7_symbol *recorded = find_absolute_symbol(object, Q7_CORE_SYMBOL_PREFIX, name);
    if (recorded && recorded->value != core->values[i])
      q7_report_fatal_error("%s was built for another core: its %s is %u, not %u; pass the same "
                            "--core=FILE to every compilation and to the link",
                            object->name, name, recorded->value, core->values[i]);
  }
}
