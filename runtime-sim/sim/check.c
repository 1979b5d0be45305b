#include "runtime-sim/sim/check.h"

#include "lib/timing/timing.h"
#include "runtime-sim/sim/check_operation.h"

void start_checking(const machine *m) {
  read_allocation_symbols(m);
  create_shadow_memory(m);
}

void copy_inputs_to_twin(machine *m, const operation_info *info) {
  for (unsigned i = 0; i < info->inputs.count; i++) {
    register_span input = info->inputs.items[i];
    if (!get_register_shadow(input.offset)->poison)
      memcpy(get_register_address(&twin, input.offset), get_register_address(m, input.offset),
             input.size);
  }
  memcpy(&twin.registers.context, &m->registers.context, offsetof(q7_context, repacked));
}

static HANDLER(return_to_check) {}

/* The copy is static because a fault report refers to it. */
void run_step(machine *m, step *op) {
  static step copies[2] = {[1].run = return_to_check};
  copies[0] = *op;
  op->run(m, copies, m->memory);
  if (m != &twin) {
    op->address = copies[0].address;
    op->size = copies[0].size;
  }
}

void run_on_twin(machine *m, const operation_info *info, step *op, finding_id poison) {
  run_step(&twin, op);
  for (unsigned i = 0; i < info->outputs.count; i++) {
    register_span output = info->outputs.items[i];
    bool differs = memcmp(get_register_address(&twin, output.offset),
                          get_register_address(m, output.offset), output.size) != 0;
    get_register_shadow(output.offset)->poison = differs ? poison : 0;
  }
}

void require_clean_operand(machine *m, const step *op, int32_t offset) {
  register_shadow *shadow = get_register_shadow(offset);
  if (shadow->poison)
    report_finding(m, shadow->poison, op->site);
  shadow->poison = 0;
}

/* Arithmetic. */

/* Runs an operation that has a poisoned input, and returns the step after it. */
__attribute__((noinline)) static step *propagate_poison(machine *m, step *check) {
  const operation_info *info = get_info(check);
  step *op = check + 1;
  if (IS(QUOS) || IS(QUOU) || IS(REMS) || IS(REMU))
    if (!*(uint32_t *)TWIN(2))
      SHADOW(2).poison = 0;
  finding_id poison = find_input_poison(info);
  copy_inputs_to_twin(m, info);
  run_step(m, op);
  run_on_twin(m, info, op, poison);
  return op + 1;
}

static inline provenance subtract_provenances(provenance left, provenance right) {
  return !right                                      ? left
         : left == right && left != MIXED_PROVENANCE ? NO_PROVENANCE
                                                     : MIXED_PROVENANCE;
}

static inline provenance mix_provenance(provenance source) {
  return source ? MIXED_PROVENANCE : NO_PROVENANCE;
}

/* A small mask extracts the misalignment; any other one aligns the pointer. */
static inline provenance mask_provenance(machine *m, const step *op) {
  return __builtin_elementwise_min(R(1), R(2)) < Q7_PAGE_BYTES
             ? NO_PROVENANCE
             : add_provenances(SHADOW(1).source, SHADOW(2).source);
}

/* The first const16 of a pair has arbitrary results, so an operation creates one provenance at
 * most. */
provenance get_constant_provenance(operation_info *info, uint32_t value) {
  if (!info->constant_source && value != info->constant) {
    info->constant = value;
    info->constant_source = create_global_provenance(value);
  }
  return value == info->constant ? info->constant_source : NO_PROVENANCE;
}

static provenance mix_input_provenances(const operation_info *info) {
  provenance any = NO_PROVENANCE;
  for (unsigned i = 0; i < info->inputs.count; i++)
    any |= get_register_shadow(info->inputs.items[i].offset)->source;
  return mix_provenance(any);
}

/* For an operation whose one output is operand 0. */
#define DEFINE_CHECK(name, has_poison, result_source)                                              \
  static HANDLER(name) {                                                                           \
    step *check = op++;                                                                            \
    SHADOW(0).source = result_source;                                                              \
    if (__builtin_expect((has_poison) != 0, 0))                                                    \
      GO_TO(propagate_poison(m, check));                                                           \
    SHADOW(0).poison = 0;                                                                          \
    GO_TO(op);                                                                                     \
  }
#define DEFINE_BINARY_CHECK(name, result_source)                                                   \
  DEFINE_CHECK(name, SHADOW(1).poison | SHADOW(2).poison, result_source)

DEFINE_CHECK(check_move, SHADOW(1).poison, SHADOW(1).source)
DEFINE_CHECK(check_extract, SHADOW(1).poison, NO_PROVENANCE)
DEFINE_CHECK(check_shift, SHADOW(1).poison, mix_provenance(SHADOW(1).source))
DEFINE_CHECK(check_const16, SHADOW(0).poison &&R(0) << 16 != *(uint32_t *)TWIN(0) << 16,
             get_constant_provenance(get_info(check), R(0) << 16 | IMM(1)))
DEFINE_BINARY_CHECK(check_add, add_provenances(SHADOW(1).source, SHADOW(2).source))
DEFINE_BINARY_CHECK(check_scaled_add,
                    add_provenances(mix_provenance(SHADOW(1).source), SHADOW(2).source))
DEFINE_BINARY_CHECK(check_subtract, subtract_provenances(SHADOW(1).source, SHADOW(2).source))
DEFINE_BINARY_CHECK(check_and, mask_provenance(m, op))

static HANDLER(check_computation) {
  const operation_info *info = get_info(op);
  provenance source = mix_input_provenances(info);
  for (unsigned i = 0; i < info->outputs.count; i++)
    get_register_shadow(info->outputs.items[i].offset)->source =
        info->outputs.items[i].size == sizeof(uint32_t) ? source : NO_PROVENANCE;
  if (find_input_poison(info))
    GO_TO(propagate_poison(m, op));
  clear_outputs(info);
  GO_TO(op + 1);
}

/* The fast checks of computations: no input is poisoned, and no result has a provenance. */
static HANDLER(check_clean_scalar) {
  register_shadow merged = merge_input_shadows(get_check_operands(op));
  if (merged.poison | merged.source)
    GO_TO_GENERAL_CHECK();
  clear_output_shadows(get_check_operands(op));
  GO_TO(op + 1);
}

static HANDLER(check_clean_vector) {
  if (merge_input_shadows(get_check_operands(op)).poison)
    GO_TO_GENERAL_CHECK();
  clear_output_shadows(get_check_operands(op));
  GO_TO(op + 1);
}

/* A conditional move, min, max or `or`: a result that equals an input has its provenance. */
static HANDLER(check_selection) {
  const operation_info *info = get_info(op++);
  uint32_t values[Q7_MAX_OPERANDS];
  for (unsigned i = 0; i < info->inputs.count; i++)
    values[i] = *(uint32_t *)get_register_address(m, info->inputs.items[i].offset);
  if (find_input_poison(info)) {
    propagate_poison(m, op - 1);
  } else {
    run_step(m, op);
    clear_outputs(info);
  }
  provenance source = mix_input_provenances(info);
  for (unsigned i = 0, matches = 0; i < info->inputs.count; i++)
    if (values[i] == R(0)) {
      provenance input = get_register_shadow(info->inputs.items[i].offset)->source;
      source = !matches++ || input == source ? input : MIXED_PROVENANCE;
    }
  SHADOW(0).source = source;
  GO_TO(op + 1);
}

/* Control flow and system instructions. */

static HANDLER(check_control) {
  const operation_info *info = get_info(op++);
  if (__builtin_expect(!find_input_poison(info), 1))
    GO_TO(op);
  copy_inputs_to_twin(m, info);
  int condition = evaluate_branch_condition(m, op);
  if (condition < 0 || condition != evaluate_branch_condition(&twin, op))
    for (unsigned i = 0; i < info->inputs.count; i++)
      require_clean_operand(m, op, info->inputs.items[i].offset);
  GO_TO(op);
}

static void check_stack_pointer(machine *m, const step *op, uint32_t before, uint32_t after) {
  uint32_t limit = get_heap_end() + SPILL_BYTES;
  if (get_heap_end() && before >= limit && after < limit)
    report_finding(
        m, record_finding(m, STACK_OVERFLOW, op->site, 0, (byte_range){after, 0}, NO_PROVENANCE),
        NULL);
}

static HANDLER(check_entry) {
  op++;
  check_stack_pointer(m, op, R(0), R(0) - IMM(1));
  observe_function_entry(m, op);
  enter_shadow_window(m);
  GO_TO(op);
}

/* A pointer into a global or a heap block switches stacks. */
static HANDLER(check_stack_move) {
  op++;
  require_clean_operand(m, op, op->operands[1]);
  if (SHADOW(1).source <= MIXED_PROVENANCE)
    check_stack_pointer(m, op, R(0), R(1));
  SHADOW(0) = SHADOW(1);
  GO_TO(op);
}

static HANDLER(check_return) {
  observe_function_return(m, &register_shadows[2].source);
  leave_shadow_window(m);
  GO_TO(op + 1);
}

static HANDLER(check_simcall) {
  const uint32_t *ar = m->registers.ar;
  byte_range buffer = {ar[4], ar[5]};
  op++;
  if (ar[2] == Q7_SIMCALL_EXIT)
    require_clean_operand(m, op, find_register(Q7_FILE_AR, 3).offset);
  if (ar[2] == Q7_SIMCALL_READ || ar[2] == Q7_SIMCALL_WRITE) {
    provenance source = register_shadows[4].source;
    finding_id poison = ar[2] == Q7_SIMCALL_WRITE ? find_poison(buffer) : 0;
    if (!is_in_bounds(source, buffer.address, buffer.size))
      report_finding(m,
                     record_finding(m, ar[2] == Q7_SIMCALL_READ ? INVALID_STORE : INVALID_LOAD,
                                    op->site, 0, buffer, source),
                     NULL);
    if (poison == UNINITIALIZED)
      poison = record_finding(m, UNINITIALIZED_LOAD, op->site, 0, buffer, source);
    if (poison)
      report_finding(m, poison, op->site);
  }
  register_shadows[2] = register_shadows[3] = (register_shadow){0};
  GO_TO(op);
}

/* For an operation that reads state which the twin does not have. */
static HANDLER(check_untracked) {
  const operation_info *info = get_info(op);
  for (unsigned i = 0; i < info->outputs.count; i++)
    *get_register_shadow(info->outputs.items[i].offset) = (register_shadow){0};
  GO_TO(op + 1);
}

static handler *choose_scalar_check(const step *op) {
  static const struct {
    handler *check;
    q7_opcode opcodes[12];
    unsigned count;
  } families[] = {
#define FAMILY(check, ...)                                                                         \
  {check, {__VA_ARGS__}, sizeof((q7_opcode[]){__VA_ARGS__}) / sizeof(q7_opcode)}
      FAMILY(check_move, Q7_OP_MOV_A, Q7_OP_ADDI, Q7_OP_ADDMI),
      FAMILY(check_extract, Q7_OP_EXTUI, Q7_OP_SEXT, Q7_OP_CLAMPS),
      FAMILY(check_shift, Q7_OP_SLLI, Q7_OP_SRLI, Q7_OP_SRAI),
      FAMILY(check_const16, Q7_OP_CONST16),
      FAMILY(check_add, Q7_OP_ADD),
      FAMILY(check_scaled_add, Q7_OP_ADDX2, Q7_OP_ADDX4, Q7_OP_ADDX8),
      FAMILY(check_subtract, Q7_OP_SUB),
      FAMILY(check_and, Q7_OP_AND),
      FAMILY(check_selection, Q7_OP_MOVEQZ, Q7_OP_MOVNEZ, Q7_OP_MOVLTZ, Q7_OP_MOVGEZ, Q7_OP_MOVF,
             Q7_OP_MOVT, Q7_OP_MIN, Q7_OP_MAX, Q7_OP_MINU, Q7_OP_MAXU, Q7_OP_OR),
      FAMILY(check_scalar_load, Q7_OP_L8UI, Q7_OP_L16UI, Q7_OP_L16SI, Q7_OP_L32I, Q7_OP_L32AI),
      FAMILY(check_scalar_store, Q7_OP_S8I, Q7_OP_S16I, Q7_OP_S32I, Q7_OP_S32RI),
      FAMILY(check_untracked, Q7_OP_ANY4, Q7_OP_ANY8, Q7_OP_ALL4, Q7_OP_ALL8, Q7_OP_GETEX,
             Q7_OP_S32EX),
  };
  for (size_t i = 0; i < sizeof families / sizeof *families; i++)
    for (unsigned j = 0; j < families[i].count; j++)
      if (op->run == scalar_handlers[families[i].opcodes[j]])
        return families[i].check;
  return NULL;
}

static handler *choose_check(const step *op, q7_opcode opcode) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  if (q7_is_windowed_return(opcode))
    return check_return;
  if (system_handlers[opcode])
    return opcode == Q7_OP_ENTRY     ? check_entry
           : opcode == Q7_OP_MOVSP   ? check_stack_move
           : opcode == Q7_OP_SIMCALL ? check_simcall
                                     : check_untracked;
  if (q7_is_control(instruction))
    return check_control;
  bool accesses_memory =
      q7_is_gather_or_scatter(instruction) ||
      (instruction->access_bytes && (instruction->may_load || instruction->may_store));
  return choose_scalar_check(op) ?: accesses_memory ? check_access : check_computation;
}

/* Returns false if there are more than `capacity` registers other than `excluded`. */
static bool list_shadows(const register_list *list, int32_t excluded, uint16_t *indices,
                         unsigned capacity) {
  unsigned count = 0;
  for (const register_span *span = list->items; span < list->items + list->count; span++) {
    bool is_constant =
        span->offset - offsetof(machine, registers.constants) < MAX_CONSTANTS * sizeof(int32_t);
    if (is_constant || (int32_t)span->offset == excluded)
      continue;
    if (count == capacity)
      return false;
    indices[count++] = span->offset / sizeof(uint32_t);
  }
  while (count < capacity)
    indices[count++] = CLEAN_SHADOW;
  return true;
}

/* Returns NULL if the operation has none. */
static handler *choose_fast_check(step *check) {
  check_operands *operands = get_check_operands(check);
  const operation_info *info = operands->info;
  bool is_access = info->general_check == check_access;
  int32_t pointer = is_access && info->pointer >= 0 ? check[1].operands[info->pointer] : -1;
  if (!list_shadows(&info->inputs, -1, operands->inputs, MAX_FAST_INPUTS) ||
      !list_shadows(&info->outputs, pointer, operands->outputs, MAX_FAST_OUTPUTS))
    return NULL;
  if (is_access)
    return choose_fast_access_check(check);
  if (info->general_check != check_computation && info->general_check != check_selection)
    return NULL;
  for (unsigned i = 0; i < info->outputs.count; i++)
    if (info->outputs.items[i].size == sizeof(uint32_t))
      return check_clean_scalar;
  return check_clean_vector;
}

static void add_register(register_list *list, register_span added) {
  list->items[list->count++] = added;
}

void prepare_check(step *check, q7_opcode opcode, unsigned slot, bool has_interned_immediates) {
  const step *op = check + 1;
  operation_info *info = Q7_NEW(operation_info, 1);
  get_check_operands(check)->info = info;
  if (opcode == Q7_NO_OPCODE) {
    add_register(&info->outputs, (register_span){IMM(0), IMM(2)});
    add_register(&info->inputs, (register_span){IMM(1), IMM(2)});
    check->run = check_move;
    return;
  }
  const q7_instruction *instruction = &q7_instructions[opcode];
  *info = (operation_info){instruction, slot, .pointer = q7_find_pointer_operand(instruction),
                           .alignment = -1};
  for (int i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    if (operand->file == Q7_IMMEDIATE) {
      if (has_interned_immediates)
        add_register(&info->inputs, (register_span){IMM(i), sizeof(int32_t)});
      continue;
    }
    register_span span = {IMM(i), find_register(operand->file, 0).size};
    if (operand->is_read)
      add_register(&info->inputs, span);
    if (operand->is_written)
      add_register(&info->outputs, span);
    if (operand->file == Q7_FILE_VALIGN)
      info->alignment = i;
  }
  register_span sar = {offsetof(machine, sar), sizeof(uint32_t)};
  if (instruction->reads >> Q7_STATE_SAR & 1)
    add_register(&info->inputs, sar);
  if (instruction->writes >> Q7_STATE_SAR & 1)
    add_register(&info->outputs, sar);
  info->general_check = choose_check(op, opcode);
  check->run = choose_fast_check(check) ?: info->general_check;
}
