/* The eight register files. Steps name a register by its offset in the machine. */
#ifndef Q7_RUNTIME_SIM_SIM_REGISTERS_H
#define Q7_RUNTIME_SIM_SIM_REGISTERS_H

#include "lib/isa/isa.h"
#include "lib/semantics/state.h"

enum { MAX_CONSTANTS = 1 << 14 };

typedef struct {
  uint32_t ar[16], br[16]; /* a0..a15 are those of the current window */
  uint64_t vbool[16], pr[16];
  q7_vector vec[32], valign[4], gvr[8];
  q7_accumulator wvec[4];
  q7_context context;
  /* Copies of sources that another operation of their bundle overwrites first. */
  q7_accumulator spare[Q7_MAX_SLOTS * Q7_MAX_OPERANDS];
  /* The immediates of vector operations, which lib/semantics reads as it does registers. */
  int32_t constants[MAX_CONSTANTS];
} registers;

typedef struct {
  uint32_t offset, size;
} register_span;

static inline register_span find_register(q7_file_id file, unsigned number) {
#define FILE_AT(field)                                                                             \
  {                                                                                                \
    offsetof(registers, field), sizeof((registers *)0)->field[0]                                   \
  }
  static const register_span first[Q7_FILE_COUNT] = {
      [Q7_FILE_AR] = FILE_AT(ar),         [Q7_FILE_BR] = FILE_AT(br),
      [Q7_FILE_VEC] = FILE_AT(vec),       [Q7_FILE_VBOOL] = FILE_AT(vbool),
      [Q7_FILE_VALIGN] = FILE_AT(valign), [Q7_FILE_WVEC] = FILE_AT(wvec),
      [Q7_FILE_PR] = FILE_AT(pr),         [Q7_FILE_GVR] = FILE_AT(gvr)};
#undef FILE_AT
  return (register_span){first[file].offset + number * first[file].size, first[file].size};
}

#endif
