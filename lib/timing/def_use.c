#include "lib/timing/def_use.h"

#include "lib/timing/timing.h"
#include <assert.h>
#include <ctype.h>
#include <stdio.h>

enum { RETURN_STAGE = 3, EXECUTE_STAGE = 4, FLOAT_USE_STAGE = 10 };

static void add_access(q7_resource_accesses *accesses, q7_resource_id resource, unsigned stage,
                       int operand) {
  assert(accesses->count < Q7_RESOURCES_PER_FILE);
  accesses->items[accesses->count++] = (q7_resource_access){resource, stage, operand};
}

static void add_registers(q7_resource_accesses *accesses, q7_file_id file, unsigned first,
                          unsigned count) {
  for (unsigned n = first; n < first + count && n < q7_files[file].count; n++)
    add_access(accesses, q7_get_register_resource(file, n), EXECUTE_STAGE, -1);
}

static bool has_float_operand(const q7_instruction *instruction) {
  for (unsigned i = 0; i < instruction->operand_count; i++)
    if (instruction->operands[i].file == Q7_FILE_VEC && instruction->operands[i].is_float)
      return true;
  return false;
}

static void add_implicit_operands(const q7_op *op, q7_def_use *effects) {
  const q7_instruction *instruction = &q7_instructions[op->opcode];
  unsigned all_flags = q7_files[Q7_FILE_BR].count;
  switch (op->opcode) {
  case Q7_OP_CALL0:
  case Q7_OP_CALLX0:
    return add_access(&effects->writes, q7_get_register_resource(Q7_FILE_AR, 0), EXECUTE_STAGE, -1);
  case Q7_OP_CALL8:
  case Q7_OP_CALLX8:
    return add_access(&effects->writes, q7_get_register_resource(Q7_FILE_AR, 8), EXECUTE_STAGE, -1);
  case Q7_OP_SIMCALL:
    add_registers(&effects->reads, Q7_FILE_AR, 2, 4);
    return add_registers(&effects->writes, Q7_FILE_AR, 2, 2);
  case Q7_OP_ANY4:
  case Q7_OP_ALL4:
    return add_registers(&effects->reads, Q7_FILE_BR, op->operands[1] + 1, 3);
  case Q7_OP_ANY8:
  case Q7_OP_ALL8:
    return add_registers(&effects->reads, Q7_FILE_BR, op->operands[1] + 1, 7);
  case Q7_OP_RSR_BR:
    return add_registers(&effects->reads, Q7_FILE_BR, 0, all_flags);
  case Q7_OP_XSR_BR:
    add_registers(&effects->reads, Q7_FILE_BR, 0, all_flags);
    return add_registers(&effects->writes, Q7_FILE_BR, 0, all_flags);
  case Q7_OP_WSR_BR:
    return add_registers(&effects->writes, Q7_FILE_BR, 0, all_flags);
  case Q7_OP_RUR_FSR:
  case Q7_OP_IVP_MOVVSCF:
    add_access(&effects->reads, Q7_FLOAT_FLAGS, FLOAT_USE_STAGE, -1);
    return add_access(&effects->reads, Q7_FLOAT_MODE, FLOAT_USE_STAGE, -1);
  case Q7_OP_RUR_FCR:
    return add_access(&effects->reads, Q7_FLOAT_MODE, FLOAT_USE_STAGE, -1);
  case Q7_OP_WUR_FCR:
  case Q7_OP_IVP_MOVSCFV:
    return add_access(&effects->writes, Q7_FLOAT_MODE, instruction->def_stage, -1);
  default:
    if (instruction->is_return)
      add_access(&effects->reads, q7_get_register_resource(Q7_FILE_AR, 0), RETURN_STAGE, -1);
    if (has_float_operand(instruction)) {
      add_access(&effects->reads, Q7_FLOAT_MODE, FLOAT_USE_STAGE, -1);
      add_access(&effects->writes, Q7_FLOAT_FLAGS, instruction->def_stage + 1, -1);
    }
  }
}

void q7_compute_def_use(const q7_op *op, q7_def_use *effects) {
  const q7_instruction *instruction = &q7_instructions[op->opcode];
  effects->reads.count = effects->writes.count = 0;
  for (int i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    if (operand->file >= Q7_IMMEDIATE)
      continue;
    q7_resource_id resource = q7_get_register_resource(operand->file, op->operands[i]);
    if (operand->is_read)
      add_access(&effects->reads, resource, operand->use_stage, i);
    if (operand->is_written)
      add_access(&effects->writes, resource, q7_get_ready_stage(instruction, operand->def_stage),
                 i);
  }
  for (unsigned state = 0; state < Q7_STATE_COUNT; state++) {
    if (instruction->reads >> state & 1)
      add_access(&effects->reads, Q7_FIRST_STATE + state, q7_states[state].use_stage, -1);
    if (instruction->writes >> state & 1)
      add_access(&effects->writes, Q7_FIRST_STATE + state, instruction->def_stage, -1);
  }
  add_implicit_operands(op, effects);
}

const char *q7_get_resource_name(q7_resource_id resource, char name[Q7_RESOURCE_NAME_SIZE]) {
  if (resource < Q7_FIRST_STATE)
    snprintf(name, Q7_RESOURCE_NAME_SIZE, "%s%d", q7_files[resource / Q7_RESOURCES_PER_FILE].prefix,
             resource % Q7_RESOURCES_PER_FILE);
  else
    snprintf(name, Q7_RESOURCE_NAME_SIZE, "%s",
             resource == Q7_FLOAT_FLAGS  ? "fsr"
             : resource == Q7_FLOAT_MODE ? "fcr"
                                         : q7_states[resource - Q7_FIRST_STATE].name);
  for (char *letter = name; *letter; letter++)
    *letter = tolower(*letter);
  return name;
}
