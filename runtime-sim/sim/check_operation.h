/* --check: what the check of one operation knows, and the helpers that all checks share. A check is
   the step before its operation. */
#ifndef Q7_RUNTIME_SIM_SIM_CHECK_OPERATION_H
#define Q7_RUNTIME_SIM_SIM_CHECK_OPERATION_H

#include "runtime-sim/sim/handlers.h"
#include "runtime-sim/sim/shadow.h"

#include <string.h>

typedef struct {
  unsigned count;
  register_span items[Q7_MAX_OPERANDS + 1];
} register_list;

typedef struct {
  const q7_instruction *instruction;
  unsigned slot;
  register_list inputs, outputs;
  handler *general_check; /* for the cases that a fast check leaves */
  int pointer;            /* the index of the address operand, or -1 */
  int alignment;          /* the index of the valign operand, or -1 */
  uint32_t constant;      /* a result of const16 or l32r, and its provenance */
  provenance constant_source;
  step *continuation; /* a copy of the operation, and a step that finishes its check */
} operation_info;

/* Indices into register_shadows that belong to no register. The first is always clean. */
enum { CLEAN_SHADOW = offsetof(machine, registers.context) / sizeof(uint32_t), UNUSED_SHADOW };

enum { MAX_FAST_INPUTS = 5, MAX_FAST_OUTPUTS = 2 };

/* The operands of a check step. The arrays hold indices into register_shadows, and are padded with
   CLEAN_SHADOW. The outputs leave out a pointer that steps. */
typedef struct __attribute__((may_alias)) {
  operation_info *info;
  uint16_t inputs[MAX_FAST_INPUTS], outputs[MAX_FAST_OUTPUTS];
  /* For a vector access. `displacement` adds to the pointer's provenance. */
  uint16_t pointer, displacement, stepped_pointer;
  uint8_t access_bytes, mode;
  bool reads_alignment;
} check_operands;
_Static_assert(sizeof(check_operands) <= sizeof((step *)0)->operands, "");

static inline check_operands *get_check_operands(step *check) {
  return (check_operands *)check->operands;
}

static inline operation_info *get_info(step *check) { return get_check_operands(check)->info; }

#define SHADOW(n) (*get_register_shadow(op->operands[n]))
#define TWIN(n) get_register_address(&twin, op->operands[n])
#define IS(name) (op->run == scalar_handlers[Q7_OP_##name])

/* The bitwise OR of the inputs' shadows. */
static inline register_shadow merge_input_shadows(const check_operands *operands) {
  uint64_t merged = 0;
#pragma unroll
  for (unsigned i = 0; i < MAX_FAST_INPUTS; i++)
    merged |= __builtin_bit_cast(uint64_t, register_shadows[operands->inputs[i]]);
  return __builtin_bit_cast(register_shadow, merged);
}

static inline void clear_output_shadows(const check_operands *operands) {
  for (unsigned i = 0; i < MAX_FAST_OUTPUTS; i++)
    register_shadows[operands->outputs[i]] = (register_shadow){0};
}

#define GO_TO_GENERAL_CHECK()                                                                      \
  __attribute__((musttail)) return get_info(op)->general_check(m, op, memory)

static inline finding_id find_input_poison(const operation_info *info) {
  for (unsigned i = 0; i < info->inputs.count; i++)
    if (get_register_shadow(info->inputs.items[i].offset)->poison)
      return get_register_shadow(info->inputs.items[i].offset)->poison;
  return 0;
}

static inline void clear_outputs(const operation_info *info) {
  for (unsigned i = 0; i < info->outputs.count; i++)
    get_register_shadow(info->outputs.items[i].offset)->poison = 0;
}

void copy_inputs_to_twin(machine *m, const operation_info *info);

/* Runs one step alone. */
void run_step(machine *m, step *op);

/* Runs the step on the twin, and gives `poison` to each output that differs there. */
void run_on_twin(machine *m, const operation_info *info, step *op, finding_id poison);

/* Reports and clears the poison of the register at `offset`. */
void require_clean_operand(machine *m, const step *op, int32_t offset);

provenance get_constant_provenance(operation_info *info, uint32_t value);

/* The checks of loads and stores, in check_access.c. */
HANDLER(check_access);
HANDLER(check_scalar_load);
HANDLER(check_scalar_store);

/* A fast check for a vector load or store, or NULL. Sets the operands that it needs. */
handler *choose_fast_access_check(step *check);

#endif
