/* Prints the probes of kit/latency.c: one for each register operand of an instruction, and one for
   each default of the timing model. */
#include "lib/isa/intrinsics.h"
#include "lib/isa/print.h"
#include "lib/support/tool.h"
#include "lib/timing/def_use.h"
#include "lib/timing/timing.h"
#include "runtime-sim/conformance/generator/generator.h"
#include <stdio.h>

/* The address registers that kit/latency.c initializes, and the first that is free. */
enum { POINTER_REGISTER = 2, ONE_REGISTER = 7, FIRST_RESULT_REGISTER = 8 };
static const int zero_registers[] = {4, 5, 3};

/* For each register file: an instruction that reads it early, one that writes it late and keeps a
   valid operand valid, and a register that no probed instruction uses. */
static const struct {
  q7_opcode consumer, producer;
  int unused_register;
} partners[Q7_FILE_COUNT] = {
    [Q7_FILE_AR] = {Q7_OP_ADDI_A, Q7_OP_MULL, 13},
    [Q7_FILE_BR] = {Q7_OP_ORB, Q7_OP_ORB, 1},
    [Q7_FILE_VEC] = {Q7_OP_IVP_MOVVV, Q7_OP_IVP_SELNX16, 31},
    [Q7_FILE_VBOOL] = {Q7_OP_IVP_NOTB, Q7_OP_IVP_ANDB, 15},
    [Q7_FILE_VALIGN] = {Q7_OP_IVP_MALIGN, Q7_OP_IVP_MALIGN, 3},
    [Q7_FILE_WVEC] = {Q7_OP_IVP_MOVWW, Q7_OP_IVP_MOVWW, 3},
    [Q7_FILE_PR] = {Q7_OP_IVP_MOVPRPR, Q7_OP_IVP_MOVPRPR, 15},
    [Q7_FILE_GVR] = {Q7_OP_IVP_GATHERDNX16, Q7_OP_IVP_MOVGATHERD, 7},
};

static void print_probe(const char *guard, const char *subject, const char *detail, int stalls,
                        const char *setup, const char *sequence, const char *baseline) {
  static unsigned index;
  printf("#if KIT_IS_IN_PART(%1$u) && %2$s\n"
         "PROBE(%1$u, \"%3$s\", \"%4$s\", %5$d, \"%6$s\", \"%7$s\", \"%8$s\")\n#endif\n",
         index++, guard, subject, detail, stalls, setup, sequence, baseline);
}

static int32_t choose_immediate(const q7_range *range) {
  return q7_is_in_range(range, 0) ? 0 : range->choice_count ? range->choices[0] : range->min;
}

/* Operands get distinct registers, except the sources in BR, which must suit all8. */
static q7_op create_subject(q7_opcode opcode) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  q7_op op = {opcode, {0}};
  int counts[Q7_FILE_COUNT] = {0};
  for (int i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    if (operand->file == Q7_IMMEDIATE)
      op.operands[i] = choose_immediate(&operand->range);
    else if (operand->file == Q7_FILE_BR)
      op.operands[i] = operand->is_read ? 8 : 0;
    else if (operand->file != Q7_FILE_AR)
      op.operands[i] = counts[operand->file]++;
    else if (operand->is_pointer)
      op.operands[i] = POINTER_REGISTER;
    else
      op.operands[i] =
          operand->is_read ? zero_registers[counts[Q7_FILE_AR]++] : FIRST_RESULT_REGISTER + i;
  }
  return op;
}

/* Its operands in `file` are `result` and `source`. */
static q7_op create_partner(q7_opcode opcode, q7_file_id file, int result, int source) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  q7_op op = create_subject(opcode);
  for (int i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    if (operand->file == file)
      op.operands[i] = operand->is_written ? result : source;
    else if (operand->file != Q7_IMMEDIATE)
      op.operands[i] = partners[operand->file].unused_register;
  }
  if (opcode == Q7_OP_MULL)
    op.operands[2] = ONE_REGISTER;
  return op;
}

static const char *format_pair(q7_op first, q7_op second) {
  char first_text[Q7_TEXT_SIZE], second_text[Q7_TEXT_SIZE];
  q7_print_op(&first, 0, first_text);
  q7_print_op(&second, 0, second_text);
  return q7_format_text("%s\\n%s", first_text, second_text);
}

/* An instruction that has an intrinsic exists if one of its intrinsics does. */
static const char *format_condition(q7_opcode opcode) {
  const char *name = q7_instructions[opcode].name, *macros = NULL;
  for (const q7_intrinsic *user = q7_intrinsics; user < q7_intrinsics + q7_intrinsic_count; user++)
    if (user->opcode == opcode)
      macros = q7_format_text("%s%sdefined(%s)", macros ?: "", macros ? " || " : "", user->name);
  return q7_format_text("!defined(KIT_OMIT_%s) && (%s)", name, macros ?: "1");
}

static int count_stalls(const q7_instruction *writer, const q7_operand *result,
                        const q7_operand *source) {
  return q7_compute_latency(q7_get_ready_stage(writer, result->def_stage), source->use_stage) - 1;
}

/* A partner's result is its operand 0, and its source its operand 1. */
static void print_operand_probe(q7_opcode opcode, int index, bool is_result) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  const q7_operand *operand = &instruction->operands[index];
  q7_file_id file = operand->file;
  q7_opcode partner_opcode = is_result ? partners[file].consumer : partners[file].producer;
  const q7_instruction *partner = &q7_instructions[partner_opcode];
  q7_op subject = create_subject(opcode);
  int shared = subject.operands[index], unused = partners[file].unused_register;
  const char *guard =
      q7_format_text("%s && %s", format_condition(opcode), format_condition(partner_opcode));
  if (is_result)
    print_probe(guard, instruction->mnemonic,
                q7_format_text("%s-to-%s", operand->name, partner->mnemonic),
                count_stalls(instruction, operand, &partner->operands[1]), "",
                format_pair(subject, create_partner(partner_opcode, file, unused, shared)),
                format_pair(subject, create_partner(partner_opcode, file, unused, unused)));
  else
    print_probe(guard, instruction->mnemonic,
                q7_format_text("%s-from-%s", operand->name, partner->mnemonic),
                count_stalls(partner, &partner->operands[0], operand), "",
                format_pair(create_partner(partner_opcode, file, shared, shared), subject),
                format_pair(create_partner(partner_opcode, file, unused, shared), subject));
}

static bool can_probe(const q7_instruction *instruction) {
  return instruction->evidence != Q7_EVIDENCE_UNKNOWN && !instruction->has_side_effects &&
         !q7_is_control(instruction) && instruction != &q7_instructions[Q7_OP_L32R];
}

static void print_default_probe(const char *cause, const char *detail, int stalls,
                                const char *setup, const char *sequence, const char *baseline) {
  print_probe(q7_format_text("!defined(KIT_OMIT_%s)", cause), cause, detail, stalls, setup,
              sequence, baseline);
}

static void print_store_probe(const char *detail, q7_opcode load, const char *result) {
  const q7_instruction *store = &q7_instructions[Q7_OP_IVP_SV2NX8_I];
  const char *start = q7_format_text("%s v0, a2, 0\\n%s %s, a2, ", store->mnemonic,
                                     q7_instructions[load].mnemonic, result);
  print_default_probe("memory", detail,
                      q7_compute_latency(q7_get_memory_def_stage(store),
                                         q7_get_memory_use_stage(&q7_instructions[load])) -
                          1,
                      "", q7_format_text("%s0", start), q7_format_text("%s64", start));
}

/* Function N of the chain calls function N - 1, so calling it adds N frames. The setup's call
   leaves only the probe's own frame in registers; the eighth frame spills and reloads it. */
static void print_window_probe(void) {
  const char *chain = "j 9f";
  for (int depth = 1; depth <= 7; depth++)
    chain = q7_format_text("%s\\n.balign 32\\n%d: entry a1, 32\\n%s\\nretw", chain, depth,
                           depth > 1 ? q7_format_text("call8 %db", depth - 1) : "");
  print_default_probe("window", "spill-and-reload", 2 * Q7_WINDOW_PENALTY,
                      q7_format_text("%s\\n.balign 32\\n9: call8 7b", chain), "call8 7b\\ncall8 1b",
                      "call8 6b\\ncall8 2b");
}

static void print_default_probes(void) {
#define ALIGNED_JUMP "j 1f\\n.balign 32\\n"
  print_default_probe("taken", "jump", Q7_TAKEN_PENALTY, "", ALIGNED_JUMP "1:", "nop");
  print_default_probe("mispredict", "branch", Q7_MISPREDICT_PENALTY, "",
                      "bnez a3, 1f\\n" ALIGNED_JUMP "1:", "nop");
  print_default_probe("straddle", "jump", Q7_STRADDLE_PENALTY, "",
                      ALIGNED_JUMP ".space 31\\n1: nop", ALIGNED_JUMP "1: nop");
  print_default_probe("loop", "entry", Q7_LOOP_ENTRY_PENALTY, "",
                      "loop a7, 1f\\nnop\\n1:", "nop\\nnop");
  print_default_probe("loop", "skip", Q7_LOOP_SKIP_PENALTY, "", "loopnez a4, 1f\\nnop\\n1:", "nop");
  print_default_probe("divide", "quou", Q7_DIVIDE_PENALTY, "", "quou a8, a2, a7", "or a8, a2, a7");
  print_window_probe();
  print_store_probe("vector-load", Q7_OP_IVP_LV2NX8_I, "v1");
  print_store_probe("scalar-load", Q7_OP_L32I, "a8");
  /* The 16 offsets of v0 are zero, and those of v1 are in different sub-banks. */
  print_default_probe("gather", "one-sub-bank", 15, "ivp_seqn_2x32 v1\\nivp_sllin_2x32 v1, v1, 3",
                      "ivp_gatheran_2x32 gr0, a2, v0", "ivp_gatheran_2x32 gr0, a2, v1");
  print_default_probe("serialise", "memw", q7_instructions[Q7_OP_MULL].def_stage, "",
                      "memw\\nmull a8, a7, a7\\nmemw", "memw\\nnop\\nmemw");
}

void print_probes(void) {
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++) {
    const q7_instruction *instruction = &q7_instructions[opcode];
    for (int i = 0; can_probe(instruction) && i < instruction->operand_count; i++) {
      const q7_operand *operand = &instruction->operands[i];
      if (operand->file != Q7_IMMEDIATE && operand->is_written)
        print_operand_probe(opcode, i, true);
      if (operand->file != Q7_IMMEDIATE && operand->is_read)
        print_operand_probe(opcode, i, false);
    }
  }
  print_default_probes();
}
