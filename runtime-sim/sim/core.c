#include "runtime-sim/sim/core.h"

#include "lib/elf/core_check.h"

void configure_core(machine *m) {
  const q7_object *object = m->program->object;
  q7_core linked = q7_default_core;
  for (size_t i = 0; i < object->symbol_count; i++) {
    q7_core_parameter parameter = q7_find_core_symbol(object->symbols[i].name);
    if (parameter != Q7_CORE_PARAMETER_COUNT && object->symbols[i].kind == Q7_ABSOLUTE)
      linked.values[parameter] = object->symbols[i].value;
  }
  const char *error = q7_validate_core(&linked), *path = m->options.core_path;
  if (error)
    q7_report_fatal_error("%s: %s", object->name, error);
  m->core = path ? *q7_require_core_file(path, linked) : linked;
  q7_check_instruction_set(object);
  /* Only the timing may differ. A stripped program does not say what it was linked for. */
  for (q7_core_parameter i = 0; i < Q7_FIRST_TIMING_PARAMETER && object->symbol_count > 1; i++)
    if (m->core.values[i] != linked.values[i])
      q7_report_fatal_error("%s: %s is %u, but %s was linked for %u", path,
                            q7_core_parameter_names[i], m->core.values[i], object->name,
                            linked.values[i]);
  q7_check_core_parameters(object, &m->core);
  if (m->options.overrides_latency)
    m->core.values[Q7_SYSTEM_RAM_LATENCY] = m->options.memory_latency;
}
