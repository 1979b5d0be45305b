/* Turns q7-sim's objects into a simulator with one wrong instruction, by way of the linker's
   --wrap. Q7_MUTATION_SEED chooses it, and standard error gets "KIND MNEMONIC". */
#include "lib/isa/intrinsics.h"
#include "runtime-sim/sim/handlers.h"

#include <regex.h>
#include <string.h>

typedef enum { FLIP, SIBLING, SWAP, RESULT_STAGE, SOURCE_STAGE, KIND_COUNT } mutation_kind;
static const char *const kind_names[KIND_COUNT] = {"flip", "sibling", "swap", "result-stage",
                                                   "source-stage"};

static mutation_kind kind;
static q7_opcode target, sibling;
static int first_operand, second_operand, stage_change;
static unsigned flipped_byte, flipped_bits;

extern handler_table __real_vector_handlers_v1;
handler *__wrap_vector_handlers_v1[Q7_OPCODE_COUNT], *__wrap_vector_handlers_v3[Q7_OPCODE_COUNT],
    *__wrap_vector_handlers_v4[Q7_OPCODE_COUNT];

void __real_q7_compute_def_use(const q7_op *op, q7_def_use *effects);
void __wrap_q7_compute_def_use(const q7_op *op, q7_def_use *effects) {
  __real_q7_compute_def_use(op, effects);
  q7_resource_accesses *accesses = kind == RESULT_STAGE ? &effects->writes : &effects->reads;
  for (unsigned i = 0; op->opcode == target && i < accesses->count; i++)
    if (accesses->items[i].operand == first_operand)
      accesses->items[i].stage += stage_change;
}

static HANDLER(return_to_caller) {}

static HANDLER(run_mutant) {
  step steps[] = {*op, {.run = return_to_caller}};
  if (kind == SWAP) {
    steps[0].operands[first_operand] = op->operands[second_operand];
    steps[0].operands[second_operand] = op->operands[first_operand];
  }
  /* A store's data is flipped for the duration of the store. */
  uint8_t *flipped = (uint8_t *)REGISTER(first_operand) + flipped_byte;
  if (q7_instructions[target].may_store)
    *flipped ^= flipped_bits;
  __real_vector_handlers_v1[kind == SIBLING ? sibling : target](m, steps, memory);
  *flipped ^= flipped_bits;
  op->address = steps[0].address;
  op->size = steps[0].size;
  m->current = op;
  GO_TO(op + 1);
}

/* The kit records the instructions that save and restore valign, and does not judge them. */
static bool has_known_result(q7_opcode opcode) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  return __real_vector_handlers_v1[opcode] && instruction->evidence != Q7_EVIDENCE_UNKNOWN &&
         !strstr(instruction->name, "ALIGN_I");
}

static bool has_scalar_value(void) {
  for (const q7_intrinsic *user = q7_intrinsics; user < q7_intrinsics + q7_intrinsic_count; user++)
    for (int i = -1; user->opcode == target && i < user->parameter_count; i++) {
      q7_parameter parameter = i < 0 ? user->result : user->parameters[i];
      if (parameter.operand == first_operand && !q7_c_types[parameter.type].lanes)
        return true;
    }
  return false;
}

/* Chooses bits that the operand's C type shows. */
static bool choose_flip(const q7_operand *operand, bool is_store) {
  if (is_store ? operand->file != Q7_FILE_VEC || first_operand : !operand->is_written)
    return false;
  flipped_bits = operand->file == Q7_FILE_VBOOL ? 0xf : operand->file == Q7_FILE_BR ? 1 : 0;
  flipped_bits = flipped_bits ?: 1U << random() % 8;
  if (operand->file == Q7_FILE_VALIGN)
    flipped_byte = Q7_VECTOR_BYTES - 1;
  else if (!is_store && q7_files[operand->file].bits >= 512 && !has_scalar_value())
    flipped_byte = random() % 8 * 8;
  return true;
}

static bool is_noncommutative(const char *name) {
  regex_t pattern;
  if (regcomp(&pattern, "^(IVP_)?(SUB|L[TE]|[OU]L[TE]|D?SEL|SHFL|S[LR][LAS]|MUL(US|SU)|.*NOTB$)",
              REG_EXTENDED))
    abort();
  bool matches = regexec(&pattern, name, 0, NULL, 0) == 0;
  regfree(&pattern);
  return matches;
}

/* Returns false if the drawn instruction and operands do not suit the kind. */
static bool draw_mutation(void) {
  target = random() % Q7_OPCODE_COUNT;
  sibling = random() % Q7_OPCODE_COUNT;
  const q7_instruction *instruction = &q7_instructions[target], *other = &q7_instructions[sibling];
  if (!instruction->operand_count)
    return false;
  first_operand = random() % instruction->operand_count;
  second_operand = random() % instruction->operand_count;
  const q7_operand *first = &instruction->operands[first_operand],
                   *second = &instruction->operands[second_operand];
  if (first->file == Q7_IMMEDIATE || (kind <= SWAP && !has_known_result(target)))
    return false;
  switch (kind) {
  case FLIP:
    return !first->is_pointer && choose_flip(first, instruction->may_store);
  case SIBLING:
    return sibling != target && has_known_result(sibling) &&
           other->operands == instruction->operands && other->mode == instruction->mode &&
           other->access_bytes == instruction->access_bytes;
  case SWAP:
    return second_operand == first_operand + 1 && first->file == second->file &&
           !first->is_written && !second->is_written && is_noncommutative(instruction->name);
  default:
    stage_change = kind == SOURCE_STAGE || (first->def_stage > 10 && random() % 2) ? -1 : 1;
    return (kind == SOURCE_STAGE ? first->is_read : first->is_written) &&
           instruction->evidence != Q7_EVIDENCE_UNKNOWN && !instruction->has_side_effects &&
           !q7_is_control(instruction) && target != Q7_OP_L32R;
  }
}

__attribute__((constructor)) static void install_mutation(void) {
  const char *text = getenv("Q7_MUTATION_SEED");
  if (!text)
    abort();
  unsigned seed = strtoul(text, NULL, 10);
  kind = seed % KIND_COUNT;
  srandom(seed + 1);
  while (!draw_mutation())
    ;
  fprintf(stderr, "%s %s\n", kind_names[kind], q7_instructions[target].mnemonic);
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
    __wrap_vector_handlers_v1[opcode] = __wrap_vector_handlers_v3[opcode] =
        __wrap_vector_handlers_v4[opcode] =
            opcode == target && kind <= SWAP ? run_mutant : __real_vector_handlers_v1[opcode];
}
