/* Learns a core's placements from its assembler, by trying each record in each slot. */
#include "lib/elf/object.h"
#include "lib/isa/print.h"
#include "lib/isa/relocate.h"
#include "lib/tools/overlay/import/import.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An assembler reports errors in several passes, and writes no object until none is left. */
enum { MAX_RUNS = 8, HEADER_LINES = 1 };
static const char source_name[] = "probes.s";

/* One line of assembly. */
typedef struct {
  q7_opcode opcode;
  q7_slot_id slot; /* Q7_SLOT_INST for an operation without braces */
  bool is_refused;
  uint32_t start, end;
} probe;
typedef Q7_LIST(probe) probe_list;

static probe_list list_probes(void) {
  probe_list probes = {0};
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
    for (q7_slot_id slot = 0; slot < Q7_SLOT_COUNT; slot++)
      if (slot == Q7_SLOT_INST || q7_is_bundle_format(q7_slots[slot].format))
        Q7_APPEND(probes) = (probe){.opcode = opcode, .slot = slot};
  return probes;
}

/* Inputs are register 0, which starts every register group, and outputs are distinct. A code
   address is an undefined symbol, which is in range. */
static void write_operation(FILE *source, const q7_instruction *instruction) {
  fputs(instruction->mnemonic, source);
  int output_counts[Q7_FILE_COUNT + 1] = {0};
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    char text[Q7_TEXT_SIZE];
    int32_t value = operand->file == Q7_IMMEDIATE ? q7_get_placeholder_value(operand)
                    : operand->is_written         ? ++output_counts[operand->file]
                                                  : 0;
    *q7_put_operand(text, operand, value, 0) = 0;
    fprintf(source, "%s %s", i ? "," : "", q7_is_code_address(operand) ? "target" : text);
  }
}

static void write_probe(FILE *source, const probe *item, size_t index) {
  const q7_format *format = &q7_formats[q7_slots[item->slot].format];
  if (item->slot == Q7_SLOT_INST) {
    /* `entry` must be aligned. */
    fprintf(source, ".p2align 2, 0; start%zu: ", index);
    write_operation(source, &q7_instructions[item->opcode]);
  } else {
    fprintf(source, "start%zu: { %s", index, format->name);
    for (unsigned i = 0; i < format->slot_count; i++) {
      fputs("; ", source);
      write_operation(
          source, &q7_instructions[i == q7_slots[item->slot].position ? item->opcode : Q7_OP_NOP]);
    }
    fputs(" }", source);
  }
  fprintf(source, "; end%zu:", index);
}

static void write_source(const char *path, const probe_list *probes) {
  FILE *source = create_file(path);
  fputs(".begin no-transform\n", source);
  for (size_t i = 0; i < probes->count; i++) {
    if (!probes->items[i].is_refused)
      write_probe(source, &probes->items[i], i);
    fputc('\n', source);
  }
  fputs(".end no-transform\n", source);
  close_file(source, path);
}

/* Takes messages of the form "probes.s:LINE: Error: ...". Returns whether it found a new one. */
static bool mark_refused_probes(probe_list *probes, char *messages) {
  bool has_progress = false;
  for (char *line, *rest; (line = strsep(&messages, "\n"));) {
    if (!(line = strstr(line, source_name)) || line[strlen(source_name)] != ':')
      continue;
    size_t index = strtoul(line + sizeof source_name, &rest, 10) - HEADER_LINES - 1;
    if (index < probes->count && strcasestr(rest, "error:") && !probes->items[index].is_refused)
      has_progress = probes->items[index].is_refused = true;
  }
  return has_progress;
}

static const q7_object *assemble_probes(probe_list *probes, char *const *command, int word_count) {
  const char *scratch = q7_create_scratch_directory();
  const char *source = q7_format_text("%s/%s", scratch, source_name);
  const char *object = q7_format_text("%s/probes.o", scratch);
  const char *log_path = q7_format_text("%s/messages", scratch);
  const char **arguments = Q7_NEW(const char *, word_count + 4);
  memcpy(mempcpy((void *)arguments, (const void *)command, word_count * sizeof *command),
         (const void *)(const char *[]){"-o", object, source}, 3 * sizeof *arguments);
  setenv("LC_ALL", "C", true);
  for (int run = 1;; run++) {
    write_source(source, probes);
    FILE *log = create_file(log_path);
    bool has_succeeded = q7_run_program(arguments, fileno(log), fileno(log));
    close_file(log, log_path);
    if (has_succeeded && access(object, F_OK))
      q7_report_fatal_error("%s wrote no object file", *command);
    if (has_succeeded)
      return q7_read_object(q7_open_elf(object), object);
    if (!mark_refused_probes(probes, q7_read_text(log_path)) || run == MAX_RUNS)
      q7_report_fatal_error("%s failed, and printed: %.500s", *command, q7_read_text(log_path));
  }
}

static void measure_probes(probe_list *probes, const q7_object *object) {
  for (const q7_symbol *symbol = object->symbols; symbol < object->symbols + object->symbol_count;
       symbol++) {
    size_t digits = strcspn(symbol->name, "0123456789");
    size_t index = strtoul(symbol->name + digits, NULL, 10);
    if (index < probes->count && !strncmp(symbol->name, "start", strlen("start")))
      probes->items[index].start = symbol->value;
    if (index < probes->count && !strncmp(symbol->name, "end", strlen("end")))
      probes->items[index].end = symbol->value;
  }
}

/* GNU as moves a misplaced operation out of its bundle without a message, so the length decides. */
static q7_slot_set get_accepted_slots(const probe *item) {
  q7_slot_set candidates = (q7_slot_set)1 << item->slot, accepted = 0;
  if (item->slot == Q7_SLOT_INST)
    candidates |=
        q7_instructions[item->opcode].slots & (1U << Q7_SLOT_INST16A | 1U << Q7_SLOT_INST16B);
  for (; candidates && !item->is_refused; candidates &= candidates - 1)
    if (item->end - item->start == q7_formats[q7_slots[__builtin_ctzll(candidates)].format].bytes)
      accepted |= candidates & -candidates;
  return accepted;
}

void probe_assembler(core_description *core, char *const *command, int word_count) {
  probe_list probes = list_probes();
  measure_probes(&probes, assemble_probes(&probes, command, word_count));
  q7_slot_set *accepted = Q7_NEW(q7_slot_set, Q7_OPCODE_COUNT);
  Q7_FOR_EACH(item, probes)
  accepted[item->opcode] |= get_accepted_slots(item);
  if (!(accepted[Q7_OP_NOP] >> Q7_SLOT_INST & 1))
    q7_report_fatal_error("%s does not assemble Xtensa code", *command);

  core_slot *slots = Q7_NEW(core_slot, Q7_SLOT_COUNT);
  for (q7_format_id id = 0; id < Q7_FORMAT_COUNT; id++) {
    const q7_format *ours = &q7_formats[id];
    if (q7_is_bundle_format(id) && !q7_get_slot_positions(accepted[Q7_OP_NOP], id))
      continue;
    core_format *format = &Q7_APPEND(core->formats);
    *format = (core_format){
        .name = ours->name, .byte_count = ours->bytes, .slot_count = ours->slot_count};
    for (unsigned i = 0; i < ours->slot_count; i++)
      slots[ours->first_slot + i] = format->slots[i] = create_slot(ours->name, i);
  }
  for (q7_opcode id = 0; id < Q7_OPCODE_COUNT; id++) {
    core_opcode opcode = {.mnemonic = q7_instructions[id].mnemonic};
    for (q7_slot_id slot = 0; slot < Q7_SLOT_COUNT; slot++)
      if (accepted[id] >> slot & 1 && slots[slot].name)
        Q7_APPEND(opcode.placements) = (core_placement){.slot = &slots[slot]};
    if (opcode.placements.count)
      Q7_APPEND(core->opcodes) = opcode;
  }
}
