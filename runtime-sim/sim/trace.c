#include "runtime-sim/sim/trace.h"

#include "lib/isa/print.h"

#include <inttypes.h>
#include <string.h>

static void print_lanes(FILE *out, const q7_operand *operand, const uint8_t *bytes) {
  unsigned is_typed = operand->file == Q7_FILE_VEC, size = is_typed ? operand->lane_bits / 8 : 1;
  unsigned count = is_typed && !operand->lanes ? 1 : sizeof(q7_vector) / size;
  for (unsigned lane = 0; lane < count; lane++) {
    union {
      uint32_t bits;
      float single;
      _Float16 half;
    } value = {0};
    memcpy(&value, bytes + lane * size, size);
    if (is_typed && operand->is_float)
      fprintf(out, " %.*g", size == 2 ? 5 : 9, size == 2 ? (double)value.half : value.single);
    else
      fprintf(out, " %0*x", 2 * size, value.bits);
  }
}

static void print_accumulator(FILE *out, const q7_accumulator *value) {
  unsigned bits = (unsigned[]){24, 48, 64}[value->width], count = 64 >> value->width;
  for (unsigned lane = 0; lane < count; lane++)
    fprintf(out, " %0*" PRIx64, bits / 4,
            (bits == 24 ? value->lanes24[lane] : value->lanes48[lane]) & UINT64_MAX >> (64 - bits));
}

static void print_write(const machine *m, const q7_op *op, q7_resource_access write) {
  FILE *out = m->options.trace;
  q7_file_id file = write.resource / Q7_RESOURCES_PER_FILE;
  char name[Q7_RESOURCE_NAME_SIZE];
  if (write.resource == Q7_FIRST_STATE + Q7_STATE_SAR)
    fprintf(out, "%24s = %u\n", "sar", m->sar);
  if (write.resource == Q7_FIRST_STATE + Q7_STATE_LOOP_STATE)
    fprintf(out, "%24s = %u\n", "lcount", m->lcount);
  if (write.resource >= Q7_FIRST_STATE)
    return;
  const void *value =
      (const char *)m + find_register(file, write.resource % Q7_RESOURCES_PER_FILE).offset;
  fprintf(out, "%24s =", q7_get_resource_name(write.resource, name));
  if (file == Q7_FILE_AR)
    fprintf(out, " 0x%08x (%d)", *(const uint32_t *)value, *(const int32_t *)value);
  else if (file == Q7_FILE_BR)
    fprintf(out, " %u", *(const uint32_t *)value);
  else if (file == Q7_FILE_VBOOL || file == Q7_FILE_PR)
    fprintf(out, " 0x%016" PRIx64, *(const uint64_t *)value);
  else if (file == Q7_FILE_WVEC)
    print_accumulator(out, value);
  else
    print_lanes(out, &q7_instructions[op->opcode].operands[write.operand], value);
  fputc('\n', out);
}

bundle_filter trace_filter = {.last_cycle = UINT64_MAX};

/* A C++ function matches by its symbol, and by its source name with or without the parameters. */
static bool has_name(q7_label *function, const char *name) {
  const char *source_name = q7_get_source_name(function);
  size_t length = strlen(name);
  return !strcmp(function->symbol->name, name) ||
         (!strncmp(source_name, name, length) &&
          (!source_name[length] || source_name[length] == '('));
}

void validate_trace_filter(const q7_program *program) {
  if (trace_filter.first_cycle > trace_filter.last_cycle)
    q7_report_fatal_error("--trace-from=%" PRIu64 " is greater than --trace-to=%" PRIu64,
                          trace_filter.first_cycle, trace_filter.last_cycle);
  Q7_FOR_EACH(name, trace_filter.function_names) {
    bool is_found = false;
    Q7_FOR_EACH(function, program->functions) { is_found |= has_name(function, *name); }
    if (!is_found)
      q7_report_fatal_error("--trace-function: %s has no function '%s'; it may have been inlined",
                            program->object->name, *name);
  }
}

static bool is_selected(q7_label *function, uint64_t cycle) {
  if (cycle < trace_filter.first_cycle || cycle > trace_filter.last_cycle)
    return false;
  Q7_FOR_EACH(name, trace_filter.function_names) {
    if (function && has_name(function, *name))
      return true;
  }
  return !trace_filter.function_names.count;
}

void trace_bundle(const machine *m, const site *here, uint64_t cycles) {
  static q7_label *previous;
  FILE *out = m->options.trace;
  q7_label *function = q7_find_function(m->program, here->pc);
  if (!is_selected(function, m->clock.cycles - cycles)) {
    previous = NULL;
    return;
  }
  if (function != previous)
    fprintf(out, "%s:\n", q7_get_source_name(previous = function));
  char text[Q7_TEXT_SIZE];
  q7_print_bundle(&here->bundle, here->pc, text);
  fprintf(out, "%10" PRIu64 " %08x  %s", m->clock.cycles - cycles, here->pc, text);
  if (cycles > 1)
    fprintf(out, "  # stalls %" PRIu64, cycles - 1);
  fputc('\n', out);
  for (unsigned slot = 0; slot < q7_formats[here->bundle.format].slot_count; slot++) {
    q7_def_use effects;
    q7_compute_def_use(&here->bundle.ops[slot], &effects);
    for (unsigned i = 0; i < effects.writes.count; i++)
      print_write(m, &here->bundle.ops[slot], effects.writes.items[i]);
  }
}
