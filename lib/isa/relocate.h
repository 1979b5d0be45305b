/* Addresses inside instructions: the relocation types, and how they patch a bundle. */
#ifndef Q7_LIB_ISA_RELOCATE_H
#define Q7_LIB_ISA_RELOCATE_H

#include "lib/isa/encode.h"

#ifdef __cplusplus
extern "C" {
#endif

/* R_XTENSA_* in the Xtensa ELF ABI. */
enum {
  Q7_R_NONE = 0,
  Q7_R_32 = 1,
  Q7_R_ASM_EXPAND = 11,
  Q7_R_32_PCREL = 14,
  Q7_R_DIFF8 = 17,
  Q7_R_DIFF32 = 19,
  Q7_R_SLOT0_OP = 20,  /* plus the slot's position: a code address, or const16's low half */
  Q7_R_SLOT0_ALT = 35, /* likewise: const16's high half */
  Q7_R_SLOT_END = 50,
  Q7_R_PDIFF8 = 57,
  Q7_R_NDIFF32 = 62,
};

/* A record of the .xt.prop section, which tells code from what else a code section holds. */
typedef struct {
  uint32_t address, size, flags;
} q7_property;
enum { Q7_SPAN_LITERAL = 1, Q7_SPAN_CODE = 2, Q7_SPAN_DATA = 4, Q7_SPAN_PADDING = 8 };

/* The operand that a slot relocation refers to: the last immediate, or -1. */
int q7_find_relocated_operand(const q7_instruction *instruction);

/* A value in the operand's range, to encode until the real one is known. */
int32_t q7_get_placeholder_value(const q7_operand *operand);

/* Sets an immediate of an operation at pc; a code address is given as the address itself.
   Returns false if it does not fit. */
bool q7_set_immediate(q7_op *op, unsigned operand, int64_t value, uint32_t pc);

#ifdef __cplusplus
}
#endif

#endif
