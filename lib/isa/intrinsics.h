/* The C side of the instructions: the dialect's types and every intrinsic's signature, generated
   from the records in TableGen/. */
#ifndef Q7_LIB_ISA_INTRINSICS_H
#define Q7_LIB_ISA_INTRINSICS_H

#include "lib/isa/isa.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The macro IVP_X stands for the function __q7_IVP_X. */
#define Q7_INTRINSIC_PREFIX "__q7_"

/* See TableGen/Intrinsics/Types.td. */
typedef enum {
  Q7_C_VOID,
  Q7_C_POINTER,
  Q7_C_SCALAR,
  Q7_C_VECTOR,
  Q7_C_NARROW,
  Q7_C_ACCUMULATOR,
  Q7_C_MASK,
  Q7_C_OPAQUE
} q7_c_kind;

typedef struct {
  const char *name, *shape;
  q7_c_kind kind;
  uint8_t lanes, lane_bits, value_bits; /* a scalar has no lanes */
  bool is_signed, is_float;
} q7_c_type;

typedef struct {
  uint8_t type;   /* in q7_c_types */
  int8_t operand; /* or -1 */
  bool is_read, is_written;
} q7_parameter;

typedef struct {
  const char *name;
  q7_opcode opcode; /* Q7_NO_OPCODE for the marker of a pragma */
  q7_parameter result;
  uint8_t parameter_count;
  const q7_parameter *parameters;
} q7_intrinsic;

/* See VectorInstruction in TableGen/Vector/Vector.td. A register move is the generic "copy". */
typedef struct {
  const char *generic;
  bool is_predicated, uses_float_state;
} q7_operation_info;

typedef struct {
  char text[160];
} q7_error_text;

extern const q7_c_type q7_c_types[];
extern const q7_intrinsic q7_intrinsics[]; /* by name */
extern const size_t q7_c_type_count, q7_intrinsic_count;
extern const q7_operation_info q7_operation_infos[Q7_OPCODE_COUNT];

/* Null if there is none. */
const q7_intrinsic *q7_find_intrinsic(const char *name);

/* The vector or accumulator, or mask, of that many lanes. Only integer vectors have a sign. */
const q7_c_type *q7_find_c_type(q7_c_kind kind, unsigned lanes, bool is_signed, bool is_float);

/* The form of a load or store that adds a constant to its pointer and leaves it as it is, or
   Q7_NO_OPCODE if the instruction has no such form. */
q7_opcode q7_get_offset_form(q7_opcode opcode);

/* Whether an argument is an immediate operand that only a constant can fill. */
bool q7_needs_constant(const q7_intrinsic *intrinsic, unsigned position);

/* False, with the reason, if the argument is an immediate that cannot have this value. */
bool q7_check_immediate(const q7_intrinsic *intrinsic, unsigned position, int64_t value,
                        q7_error_text *error);

#ifdef __cplusplus
}
#endif

#endif
