/* The registers and hidden state of the vector unit, as the lane semantics see them. */
#ifndef Q7_LIB_SEMANTICS_STATE_H
#define Q7_LIB_SEMANTICS_STATE_H

#include <stdint.h>

/* A simulated address, or a native one where the includer defines Q7_NATIVE_MEMORY. */
#ifdef Q7_NATIVE_MEMORY
typedef uintptr_t q7_address;
#else
typedef uint32_t q7_address;
#endif

/* A vec, valign or gvr register. AR is an int32_t; vbool and pr are a uint64_t. A mask has one bit
   for each byte of a vector, so wider lanes have 2 or 4 equal bits. */
typedef struct {
  _Alignas(64) uint8_t bytes[64];
} q7_vector;

typedef enum { Q7_LANES_24, Q7_LANES_48, Q7_LANES_64 } q7_lane_width;

/* A wvec register, unpacked to the lanes that were last written. Reading it with other lanes
   repacks a copy. The bits of a lane above its width are arbitrary. */
typedef struct {
  union {
    _Alignas(64) uint32_t lanes24[64];
    uint64_t lanes48[32];
    uint64_t lanes64[16];
  };
  q7_lane_width width;
} q7_accumulator;

/* All zero at reset. */
typedef struct {
  uint64_t fs[8];
  uint8_t rounding, enables, flags;
  q7_accumulator repacked; /* scratch */
} q7_context;

/* The same 1536 bits as lanes of another width, in the context's scratch register. */
const q7_accumulator *q7_repack_accumulator(q7_context *unit, const q7_accumulator *from,
                                            q7_lane_width width);

#endif
