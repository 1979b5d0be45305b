/* The machine description as C tables, generated from the records in TableGen/. A core file can
   replace the tables; see core_file.h. */
#ifndef Q7_LIB_ISA_ISA_H
#define Q7_LIB_ISA_ISA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "q7_enums.inc"

/* The opcodes and register files that a core has beyond the records come after these two. */
#define Q7_NO_OPCODE Q7_OPCODE_COUNT
#define Q7_IMMEDIATE Q7_FILE_COUNT
#define Q7_NO_FORMAT_ID Q7_MAX_FORMATS

enum { Q7_MAX_OPERANDS = 8, Q7_MAX_SLOTS = 5, Q7_MAX_BYTES = 16 };

typedef uint64_t q7_slot_set;   /* bit n is q7_slot_id n */
typedef uint32_t q7_format_set; /* bit n is q7_format_id n */
typedef uint16_t q7_state_set;  /* bit n is q7_state_id n */

typedef struct {
  const char *name, *prefix;
  uint8_t count;
  uint16_t bits;
} q7_file;

typedef struct {
  const char *name;
  uint8_t use_stage;
} q7_state;

/* A format's slots have consecutive ids. Every core has the formats X16A, X16B and X24 and their
   slots at the same ids. Its other formats follow, by ascending size. */
typedef struct {
  const char *name;
  uint8_t bytes, first_slot, slot_count;
  uint8_t required_positions; /* bit n is set if the slot at position n has no nop */
} q7_format;

typedef struct {
  const char *unit;
  q7_format_id format;
  uint8_t position;
} q7_slot;

/* See Immediate in TableGen/Operands.td. */
typedef struct {
  int32_t min, max, step, bias;
  bool is_negated;
  q7_origin origin;
  uint16_t choice_count;
  const int32_t *choices;
} q7_range;

typedef struct {
  const char *name;
  bool is_read, is_written;
  int8_t def_index, use_index; /* among the operands of LLVM's instruction, or -1 */
  uint8_t field_bits;
  q7_file_id file; /* or Q7_IMMEDIATE */
  uint8_t use_stage, def_stage;
  uint8_t lanes, lane_bits; /* its IR type; no lanes means a scalar */
  bool is_float, is_pointer;
  q7_range range; /* of a register too, unless its step is 0 */
} q7_operand;

/* See Q7Instruction in TableGen/Instruction.td. */
typedef struct {
  const char *mnemonic, *name;
  const q7_operand *operands; /* in assembly order */
  uint8_t operand_count;
  q7_slot_set slots;         /* none if the core lacks the instruction */
  q7_slot_set guessed_slots; /* a subset of those */
  q7_evidence evidence;
  uint8_t def_stage;
  q7_state_set reads, writes;
  q7_addressing mode;
  uint8_t access_bytes, memory_units;
  bool is_aligning, may_load, may_store, has_side_effects;
  bool is_branch, is_call, is_return, is_barrier;
  bool is_avoided; /* the core file forbids the compiler to choose it */
  q7_opcode wide_form, narrow_form, early_form, inverse_form; /* or Q7_NO_OPCODE */
  q7_opcode index_form, post_offset_form, post_index_form;
} q7_instruction;

/* One operation: register numbers and immediate values in assembly order. A code address is an
   offset from its operand's origin. */
typedef struct {
  q7_opcode opcode;
  int32_t operands[Q7_MAX_OPERANDS];
} q7_op;

extern const q7_state q7_states[Q7_STATE_COUNT];
extern const q7_file *q7_files;
extern const q7_format *q7_formats;
extern const q7_slot *q7_slots;
extern const q7_instruction *q7_instructions;
/* One more than the highest id of each table. */
extern unsigned q7_file_limit, q7_format_count, q7_slot_count, q7_opcode_limit;

/* Sorted, and without Q7_NO_OPCODE. */
extern const uint16_t *q7_opcodes_by_mnemonic;
extern unsigned q7_mnemonic_count;

static inline bool q7_has_record(q7_opcode opcode) { return opcode < Q7_OPCODE_COUNT; }

/* Whether the compiler may choose the instruction, as far as the core is concerned. */
static inline bool q7_is_selectable(q7_opcode opcode) {
  return q7_instructions[opcode].slots && !q7_instructions[opcode].is_avoided;
}

/* Whether assembly source writes the format in braces. */
static inline bool q7_is_bundle_format(q7_format_id format) { return format > Q7_FORMAT_X24; }

/* Ignores case. Returns Q7_NO_OPCODE if there is no such mnemonic. */
q7_opcode q7_find_mnemonic(const char *text, size_t length);

bool q7_is_in_range(const q7_range *range, int64_t value);
bool q7_is_valid_register(const q7_operand *operand, int64_t number);

/* The index of the operand that holds the address, or -1. */
int q7_find_pointer_operand(const q7_instruction *instruction);

/* The address that a code offset counts from, for an instruction at pc. */
uint32_t q7_get_origin_address(q7_origin origin, uint32_t pc);

#ifdef __cplusplus
}
#endif

#endif
