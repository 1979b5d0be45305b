/* The named patterns of the immediate selects and shuffles. The vendor's numbers for them are
   unpublished, so the names get numbers of our own, beyond the instructions' ranges, and the
   compiler turns those into selects that a register controls. */
#ifndef Q7_LIB_ISA_SHUFFLE_MASKS_H
#define Q7_LIB_ISA_SHUFFLE_MASKS_H

#include "lib/isa/constants.h"
#include "lib/isa/isa.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { Q7_KEEP_BYTE = 128 };

/* For each result in assembly order, where its bytes come from: an index into high:low, or
   Q7_KEEP_BYTE. */
typedef struct {
  uint8_t result[2][Q7_VECTOR_BYTES];
} q7_byte_maps;

/* What the names of an instruction's patterns start with; null if it takes none. */
const char *q7_get_pattern_family(q7_opcode opcode);

/* False if the number is not that of one of the instruction's patterns. */
bool q7_get_pattern_bytes(q7_opcode opcode, int64_t number, q7_byte_maps *maps);

void q7_visit_patterns(void (*visit)(q7_opcode opcode, const char *name, int number));

#ifdef __cplusplus
}
#endif

#endif
