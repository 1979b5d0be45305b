/* The core that a program is linked for. Absolute symbols carry its parameters and its hash. */
#include "lib/elf/core_check.h"
#include "lib/tools/ld/link.h"

static void define_absolute_symbol(program *linked, const char *name, uint32_t value) {
  intern_global_symbol(linked, name)->definition =
      (q7_symbol){.name = name, .value = value, .kind = Q7_ABSOLUTE, .binding = STB_WEAK};
}

void load_core(program *linked) {
  const char *path = linked->options.core_path;
  if (!path)
    return;
  protect_input(&linked->options, path);
  const q7_core *core = q7_require_core_file(path, q7_default_core);
  if (linked->options.is_relocatable)
    return;
  for (q7_core_parameter i = 0; i < Q7_CORE_PARAMETER_COUNT; i++)
    define_absolute_symbol(linked, q7_format_text("__%s", q7_core_parameter_names[i]),
                           core->values[i]);
  if (core->instruction_set_hash)
    define_absolute_symbol(linked, Q7_CORE_HASH_SYMBOL, core->instruction_set_hash);
}

q7_core get_linked_core(const program *linked) {
  q7_core core = q7_loaded_core ? *q7_loaded_core : q7_default_core;
  for (q7_core_parameter i = 0; i < Q7_CORE_PARAMETER_COUNT; i++) {
    const symbol *named =
        q7_find_name(&linked->symbols_by_name, q7_format_text("__%s", q7_core_parameter_names[i]));
    if (named && named->definition.kind == Q7_ABSOLUTE)
      core.values[i] = named->definition.value;
  }
  const char *error = q7_validate_core(&core);
  if (error)
    q7_report_fatal_error("%s", error);
  return core;
}

void check_cores(const program *linked) {
  q7_core core = get_linked_core(linked);
  Q7_FOR_EACH(file, linked->files) {
    q7_check_instruction_set((*file)->object);
    q7_check_core_parameters((*file)->object, &core);
  }
}
