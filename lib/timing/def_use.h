/* What an operation reads and writes, named or not, and in which stage. */
#ifndef Q7_LIB_TIMING_DEF_USE_H
#define Q7_LIB_TIMING_DEF_USE_H

#include "lib/isa/isa.h"

/* A resource is a register of any file, or a state. States count as one more file. */
typedef uint16_t q7_resource_id;
enum {
  Q7_RESOURCES_PER_FILE = 32,
  Q7_FIRST_STATE = Q7_FILE_COUNT * Q7_RESOURCES_PER_FILE,
  Q7_FLOAT_FLAGS = Q7_FIRST_STATE + Q7_STATE_COUNT, /* sticky, so writers never conflict */
  Q7_FLOAT_MODE,
  Q7_RESOURCE_COUNT = Q7_FIRST_STATE + Q7_RESOURCES_PER_FILE,
  Q7_WINDOW_REGISTERS = 8,
};

static inline q7_resource_id q7_get_register_resource(q7_file_id file, int32_t number) {
  return file * Q7_RESOURCES_PER_FILE + number;
}

typedef struct {
  q7_resource_id resource;
  uint8_t stage;
  int8_t operand; /* or -1 if the assembly does not name it */
} q7_resource_access;

typedef struct {
  unsigned count;
  q7_resource_access items[Q7_RESOURCES_PER_FILE];
} q7_resource_accesses;

/* For an instruction that rotates the window, reads are named as before it and writes as after. */
typedef struct {
  q7_resource_accesses reads, writes;
} q7_def_use;

void q7_compute_def_use(const q7_op *op, q7_def_use *effects);

/* "a2", "wv0" or "sar". */
enum { Q7_RESOURCE_NAME_SIZE = 16 };
const char *q7_get_resource_name(q7_resource_id resource, char name[Q7_RESOURCE_NAME_SIZE]);

static inline bool q7_is_nop(q7_opcode opcode) {
  return opcode == Q7_OP_NOP || opcode == Q7_OP_NOP_N;
}

static inline bool q7_is_windowed_return(q7_opcode opcode) {
  return opcode == Q7_OP_RETW || opcode == Q7_OP_RETW_N;
}

/* Whether it is one of the loop* instructions, whose last operand is the loop's end. */
static inline bool q7_starts_loop(const q7_instruction *instruction) {
  return instruction->writes >> Q7_STATE_LOOP_STATE & 1 && instruction->operand_count == 2;
}

/* Whether the next bundle may come from somewhere else. */
static inline bool q7_is_control(const q7_instruction *instruction) {
  return instruction->is_branch || instruction->is_call || instruction->is_return ||
         q7_starts_loop(instruction);
}

#endif
