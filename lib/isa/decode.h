/* Bytes to operations. */
#ifndef Q7_LIB_ISA_DECODE_H
#define Q7_LIB_ISA_DECODE_H

#include "lib/isa/encode.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The length that the leading bytes announce, or 0 if they name no format or it is above size. */
unsigned q7_decode_length(const uint8_t *bytes, size_t size);

/* Returns the length, or 0 if the bytes are cut short or are no instruction. The bundle has
   q7_formats[format].slot_count operations; an empty slot holds Q7_OP_NOP. */
unsigned q7_decode_bundle(const uint8_t *bytes, size_t size, q7_bundle *bundle);

#ifdef __cplusplus
}
#endif

#endif
