/* Why something cannot be encoded and what would be valid, as message text. */
#ifndef Q7_LIB_ISA_DIAGNOSTICS_H
#define Q7_LIB_ISA_DIAGNOSTICS_H

#include "lib/isa/bundle.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Text that is cut short rather than overflow. Start with {0}. */
typedef struct {
  size_t length;
  char text[1024];
} q7_message;

/* Each of these appends to the message. */
void q7_append_format(q7_message *message, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* "F0/F1 slot 0 or F6 slot 1" */
void q7_append_slots(q7_message *message, q7_slot_set slots);

/* "a multiple of 4 from 0 to 1020" */
void q7_append_range(q7_message *message, const q7_range *range);

/* For a value that q7_set_immediate refused, which left it in the operation. */
void q7_append_range_error(q7_message *message, const q7_op *op, unsigned operand, int64_t value);

/* For operations that q7_assign_slots refused. Returns the index of the one to point at. */
unsigned q7_append_assignment_error(q7_message *message, const q7_rules *rules,
                                    const q7_opcode *opcodes, unsigned count);

void q7_append_write_conflict(q7_message *message, const q7_op *ops,
                              const q7_write_conflict *conflict);

#ifdef __cplusplus
}
#endif

#endif
