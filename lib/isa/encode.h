/* Operations to bytes. docs/encoding.md says which bytes are the vendor's. */
#ifndef Q7_LIB_ISA_ENCODE_H
#define Q7_LIB_ISA_ENCODE_H

#include "lib/isa/bundle.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What is fetched at one address: an operation for each slot of the format, nops included. A
   16- or 24-bit instruction is a bundle of one. */
typedef struct {
  q7_format_id format;
  q7_op ops[Q7_MAX_SLOTS];
} q7_bundle;

/* How far a placement's bits are the vendor's, from best to worst. See TableGen/Encoding/. */
typedef enum { Q7_MATCH_EXACT, Q7_MATCH_PARTIAL, Q7_MATCH_GUESSED, Q7_MATCH_PROVISIONAL } q7_match;

/* e_flags of every file, and the flag of one that holds anything but exact placements. */
enum { Q7_ELF_FLAGS = 0x300, EF_Q7_PROVISIONAL_ENCODING = 1 };

/* For -mvendor-encodings: exact placements alone. Slot 3 of N0 has no known nop, but whatever fits
   its slot 0 has a shorter form too, so q7_assign_slots never leaves it empty. */
extern q7_rules q7_vendor_rules;

/* False with a core file that lists only slots. Nothing may then encode or decode. */
bool q7_has_encodings(void);

static inline bool q7_is_code_address(const q7_operand *operand) {
  return operand->file == Q7_IMMEDIATE && operand->range.origin != Q7_ORIGIN_ABSOLUTE;
}

/* Puts the operations in the slots that q7_assign_slots chose, and nops in the others. */
void q7_fill_bundle(const q7_slot_assignment *layout, const q7_op *ops, unsigned count,
                    q7_bundle *bundle);

/* Each operation must be allowed in its slot, with operands in range. Returns the length. */
unsigned q7_encode_bundle(const q7_bundle *bundle, uint8_t bytes[Q7_MAX_BYTES]);

/* The opcode must be allowed in the slot. */
q7_match q7_get_placement_match(q7_opcode opcode, q7_slot_id slot);

/* The worst match among the bundle's slots. */
q7_match q7_get_bundle_match(const q7_bundle *bundle);

#ifdef __cplusplus
}
#endif

#endif
