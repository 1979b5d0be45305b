/* What may share a bundle. The schedulers, the assembler and the inspector all ask here. */
#ifndef Q7_LIB_ISA_BUNDLE_H
#define Q7_LIB_ISA_BUNDLE_H

#include "lib/isa/isa.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { Q7_MEMORY_UNITS = 2, Q7_ALL_FORMATS = (1 << Q7_MAX_FORMATS) - 1 };

/* The part of the machine that may be used. */
typedef struct {
  q7_format_set formats;
  const q7_slot_set *slots; /* by opcode, in place of the records' placements; may be NULL */
} q7_rules;

/* All that the core has. */
extern q7_rules q7_unrestricted_rules;

typedef struct {
  q7_format_id format;
  uint8_t position[Q7_MAX_SLOTS]; /* of each operation, within the format */
} q7_slot_assignment;

typedef enum { Q7_LEGAL, Q7_TOO_MANY_ACCESSES, Q7_NO_FORMAT } q7_assignment_status;

static inline q7_slot_set q7_get_allowed_slots(const q7_rules *rules, q7_opcode opcode) {
  return rules->slots ? rules->slots[opcode] : q7_instructions[opcode].slots;
}

/* Bit n is set if the format's slot at position n is in the set. */
static inline unsigned q7_get_slot_positions(q7_slot_set slots, q7_format_id format) {
  return (unsigned)(slots >> q7_formats[format].first_slot) &
         ((1U << q7_formats[format].slot_count) - 1);
}

/* Finds the shortest format with a distinct slot for each operation, within the load/store units.
   Earlier operations get the lowest slots that leave room for the rest. layout may be NULL. */
q7_assignment_status q7_assign_slots(const q7_rules *rules, const q7_opcode *opcodes,
                                     unsigned count, q7_slot_assignment *layout);

/* Two operations of a bundle that write the same register or state. */
typedef struct {
  unsigned first, second;
  int operand; /* of the second operation, or -1 if they conflict on state */
  q7_state_id state;
} q7_write_conflict;

/* A bundle is legal when q7_assign_slots accepts it and this finds nothing. */
bool q7_find_write_conflict(const q7_op *ops, unsigned count, q7_write_conflict *conflict);

#ifdef __cplusplus
}
#endif

#endif
