/* What each vector and floating-point instruction computes. The simulator and --host both compile
   it in, with their own vector type of memory.

   For each record with Semantics, this defines

     void q7_run_<RECORD>(q7_context *, void *const operands[]);

   and lists the record in Q7_LANE_OPERATIONS(X). Each pointer is to an operand, in assembly order
   and as state.h lays it out; an immediate is an int32_t. Operands may alias, because every source
   is read before any result is written. */
#ifndef Q7_LIB_SEMANTICS_SEMANTICS_H
#define Q7_LIB_SEMANTICS_SEMANTICS_H

#include "lib/semantics/state.h"

/* The includer defines these five. */

/* The bytes that an instruction reads or writes. The address must be a multiple of alignment. */
static inline void *q7_access_memory(q7_context *unit, q7_address address, uint32_t size,
                                     uint32_t alignment);
/* Precedes the access to each element of a gather or scatter. */
static inline void q7_record_element(q7_context *unit, q7_address address, uint32_t size);
/* The aligned 64 bytes that an aligning load buffers. They may never be used, so this must not
   fault. */
static inline const void *q7_read_line(q7_context *unit, q7_address line);
/* An operand is outside the range for which the result is established. Execution goes on. */
static void q7_warn_unestablished(q7_context *unit, const char *what);
_Noreturn static void q7_reject_operation(q7_context *unit, const char *why);

/* No vector is passed to another translation unit, so its calling convention does not matter. */
#pragma clang diagnostic ignored "-Wpsabi"

#include "lib/semantics/vectors.h"

#include "lib/semantics/masks.h"

#include "lib/semantics/integers.h"

#include "lib/semantics/accumulators.h"
#include "lib/semantics/bytes.h"
#include "lib/semantics/divides.h"
#include "lib/semantics/floats.h"
#include "lib/semantics/memory.h"

#include "q7_lanes.inc"

#endif
