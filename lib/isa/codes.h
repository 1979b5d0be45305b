/* The tables behind the encoder and decoder, generated from TableGen/Encoding/ or read from a
   core file. */
#ifndef Q7_LIB_ISA_CODES_H
#define Q7_LIB_ISA_CODES_H

#include "lib/isa/encode.h"

/* A whole bundle, read little-endian. */
typedef unsigned __int128 q7_bits;

/* Consecutive bits of a field. A list of them starts at the field's low end and ends in width 0. */
typedef struct {
  uint8_t first, width;
} q7_run;

typedef struct {
  q7_bits mask, pattern;
  q7_bits ignored_ones; /* which the encoder sets, and the decoder does not test */
} q7_format_code;

/* One placement. */
typedef struct {
  uint64_t word;    /* with every operand zero */
  uint32_t windows; /* where in q7_windows its lists start, one for each operand */
  uint16_t opcode;
  uint8_t match;
} q7_code;

/* The placements of a slot that keep their operands in the same bits. */
typedef struct {
  uint64_t operand_mask; /* with the bits that the decoder ignores */
  uint16_t count;
  const uint16_t *codes; /* indices into q7_codes, by ascending word outside the mask */
} q7_code_group;

typedef struct {
  const q7_run *bits;
  const q7_code_group *groups; /* ends in count 0 */
} q7_slot_code;

extern const q7_format_code *q7_format_codes;
extern const q7_slot_code *q7_slot_codes;
extern const q7_code *q7_codes; /* by opcode, then slot */
extern const uint16_t *q7_first_codes;
extern const q7_run *q7_windows;

/* The opcode must be allowed in the slot. */
const q7_code *q7_get_placement_code(q7_opcode opcode, q7_slot_id slot);

/* An immediate as its field counts it, before the field's width cuts it. */
static inline int64_t q7_scale_immediate(const q7_range *range, int32_t value) {
  int64_t steps = ((int64_t)value - range->bias) / range->step;
  return range->is_negated ? -steps : steps;
}

#endif
