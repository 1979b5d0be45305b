/* q7-conformance: turns the conformance kit's reports into lines of a core file. */
#include "lib/isa/intrinsics.h"
#include "lib/support/options.h"
#include "runtime-sim/conformance/report.h"

#include <stdio.h>
#include <string.h>

const char *argp_program_version = "q7-conformance " Q7_VERSION;

/* Fewer cases of a type than this say nothing about its layout. */
enum { MIN_LAYOUT_CASES = 8 };

static bool apply_option(int key, char *value, struct argp_state *state) {
  if (key == ARGP_KEY_NO_ARGS)
    argp_error(state, "no report to read");
  if (key == ARGP_KEY_ARG)
    read_report(value, state->input);
  return key == ARGP_KEY_ARG;
}

static const q7_command command = {
    .options = (const struct argp_option[]){{0}},
    .apply_option = apply_option,
    .usage = "REPORT...",
    .description = "Prints what the conformance kit's reports found, as lines to append to a core "
                   "file.\vThe status is 0 if the reports are well-formed, whatever they found.",
};

/* The one instruction that a case runs, or NULL. A scalar one is named XT_RECORD or RECORD. */
static const q7_instruction *find_instruction(const char *name) {
  const q7_intrinsic *intrinsic = q7_find_intrinsic(name);
  if (intrinsic && intrinsic->opcode != Q7_NO_OPCODE)
    return &q7_instructions[intrinsic->opcode];
  const char *record = strncmp(name, "XT_", 3) ? name : name + 3;
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
    if (strcmp(q7_instructions[opcode].name, record) == 0)
      return &q7_instructions[opcode];
  return NULL;
}

static bool uses_type(const char *name, const q7_c_type *type) {
  const q7_intrinsic *intrinsic = q7_find_intrinsic(name);
  bool is_used = intrinsic && &q7_c_types[intrinsic->result.type] == type;
  for (int i = 0; intrinsic && i < intrinsic->parameter_count; i++)
    is_used |= &q7_c_types[intrinsic->parameters[i].type] == type;
  return is_used;
}

/* Cases pass masks and accumulators through memory. If most cases of one such type fail with the
   vendor's compiler, its layout differs from ours, and their verdicts say nothing. */
static void discard_layout_failures(const findings *found, const q7_c_type *type) {
  unsigned run_count = 0, failure_count = 0;
  Q7_FOR_EACH(test, found->cases) {
    if ((*test)->verdicts[BY_VENDOR] >= PASSED && uses_type((*test)->name, type)) {
      run_count++;
      failure_count += (*test)->verdicts[BY_VENDOR] == FAILED;
    }
  }
  if (run_count < MIN_LAYOUT_CASES || 2 * failure_count <= run_count)
    return;
  printf("# %s: %u of its %u cases fail with the vendor's compiler, so its layout in memory "
         "differs; they are ignored\n",
         type->name, failure_count, run_count);
  Q7_FOR_EACH(test, found->cases) {
    if (uses_type((*test)->name, type))
      (*test)->verdicts[BY_VENDOR] = NOT_RUN;
  }
}

static verdict get_worst_verdict(const semantics_case *test) {
  return __builtin_elementwise_max((int)test->verdicts[BY_VENDOR],
                                   (int)test->verdicts[BY_Q7_CLANG]);
}

static void print_failure(const semantics_case *test) {
  const q7_instruction *instruction = find_instruction(test->name);
  if (instruction)
    printf("avoid %s ", instruction->mnemonic);
  printf("# %s: %s\n", test->name,
         test->verdicts[BY_VENDOR] == PASSED
             ? "fails only when built by q7-clang: wrong operand order or encoding"
             : "the result differs");
}

static void print_semantics(const findings *found) {
  for (const q7_c_type *type = q7_c_types; type < q7_c_types + q7_c_type_count; type++)
    if (type->kind == Q7_C_ACCUMULATOR || type->kind == Q7_C_MASK)
      discard_layout_failures(found, type);
  unsigned counts[VERDICT_COUNT] = {0};
  Q7_FOR_EACH(test, found->cases) {
    verdict worst = get_worst_verdict(*test);
    counts[worst]++;
    if (worst == FAILED)
      print_failure(*test);
    else if (worst == FLAGS_DIFFER)
      printf("# %s: only the float exception flags differ\n", (*test)->name);
  }
  printf("# semantics: %u pass, %u fail, %u differ in flags, %u missing, %u recorded\n",
         counts[PASSED], counts[FAILED], counts[FLAGS_DIFFER], counts[MISSING], counts[RECORDED]);
}

/* A core file has one correction for all of an instruction's results, which its first one gives. */
static bool is_first_result(const stall_probe *probe) {
  q7_opcode opcode = q7_find_mnemonic(probe->subject, strlen(probe->subject));
  for (int i = 0; opcode != Q7_NO_OPCODE && i < q7_instructions[opcode].operand_count; i++) {
    const q7_operand *operand = &q7_instructions[opcode].operands[i];
    if (operand->is_written) {
      const char *prefix = q7_format_text("%s-to-", operand->name);
      return strncmp(probe->detail, prefix, strlen(prefix)) == 0;
    }
  }
  return false;
}

static void print_stalls(const findings *found) {
  size_t mismatch_count = 0;
  Q7_FOR_EACH(probe, found->probes) {
    int difference = probe->measured_stalls - probe->expected_stalls;
    if (!difference)
      continue;
    mismatch_count++;
    if (is_first_result(probe))
      printf("latency %s %+d ", probe->subject, difference);
    printf("# %s %s: %d stall cycles, %d in the model\n", probe->subject, probe->detail,
           probe->measured_stalls, probe->expected_stalls);
  }
  printf("# stalls: %zu pass, %zu differ\n", found->probes.count - mismatch_count, mismatch_count);
}

static void print_calls(const findings *found) {
  size_t failure_count = 0;
  Q7_FOR_EACH(call, found->calls) {
    failure_count += !call->has_passed;
    if (!call->has_passed)
      printf("# call %s %s: the calling conventions differ\n", call->name, call->direction);
  }
  printf("# calls: %zu pass, %zu fail\n", found->calls.count - failure_count, failure_count);
}

static void run_conformance(int argc, char **argv) {
  findings found = {0};
  q7_parse_command_line(&command, argc, argv, &found);
  /* The file that this is appended to may lack its last newline. */
  puts("\n# From the conformance kit.");
  print_semantics(&found);
  print_stalls(&found);
  print_calls(&found);
  if (fflush(stdout) || ferror(stdout))
    q7_report_fatal_error("standard output: %m");
}

int main(int argc, char **argv) {
  return q7_run_tool("q7-conformance", run_conformance, argc, argv);
}
