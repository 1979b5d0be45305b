/* The text file that describes a core: its memories, DMA channels and instruction set. See
   docs/core-files.md. q7-clang turns
   parameter NAME into the macro __Q7_NAME and the absolute symbol __NAME, from which the headers,
   the linker and the simulator take it. */
#ifndef Q7_LIB_ISA_CORE_FILE_H
#define Q7_LIB_ISA_CORE_FILE_H

#include "lib/isa/constants.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The data RAMs lie one after the other, from Q7_DATA_RAM. */
#define Q7_MAX_DATA_RAM_BYTES (Q7_SYSTEM_RAM - Q7_DATA_RAM)
#define Q7_MAX_DMA_CHANNELS 4
#define Q7_MAX_MEMORY_LATENCY 100000

typedef enum {
  Q7_DATA_RAM0_SIZE,
  Q7_DATA_RAM1_SIZE,
  Q7_LOCAL_STACK_SIZE, /* at the top of the last data RAM; 0 puts the stack in system RAM */
  Q7_DMA_CHANNELS,
  Q7_SYSTEM_RAM_LATENCY, /* cycles until a read's first beat */
  Q7_SYSTEM_RAM_WIDTH,   /* bytes in a beat */
  Q7_CORE_PARAMETER_COUNT
} q7_core_parameter;

/* Code depends on the parameters before this one. The others affect only timing. */
#define Q7_FIRST_TIMING_PARAMETER Q7_SYSTEM_RAM_LATENCY

/* An object records its core in weak absolute symbols: this prefix and the name of each parameter
   that code depends on, and the hash if the core has one. */
#define Q7_CORE_SYMBOL_PREFIX "__q7_core_"
#define Q7_CORE_HASH_SYMBOL Q7_CORE_SYMBOL_PREFIX "instruction_set"

typedef struct {
  uint32_t values[Q7_CORE_PARAMETER_COUNT];
  const char *path;
  uint32_t instruction_set_hash; /* 0 for the instruction set of the records */
  uint64_t content_hash;         /* of all but comments and layout */
  bool is_big_endian;
  bool changes_code; /* it has an instruction set, or avoids an instruction */
} q7_core;

/* ncore2gp. Its latency is arbitrary, as none is published. */
extern const q7_core q7_default_core;
/* The result of q7_load_core_file, or NULL. */
extern const q7_core *q7_loaded_core;
extern const char *const q7_core_parameter_names[Q7_CORE_PARAMETER_COUNT];

/* These return NULL, or a message that lasts until the next call. */

/* Overwrites the parameters that the file sets, and replaces the tables of isa.h. A process can
   load one file, and must not use the tables after an error. */
const char *q7_load_core_file(const char *path, q7_core *core);
const char *q7_validate_core(const q7_core *core);

/* Writes the instruction-set block of a core file, from the current tables. */
void q7_write_instruction_set(FILE *out);

/* The parameter that the symbol carries, or Q7_CORE_PARAMETER_COUNT. */
q7_core_parameter q7_find_core_symbol(const char *name);

static inline uint64_t q7_combine_hashes(uint64_t hash, uint64_t value) {
  return ((hash << 5 | hash >> 59) ^ value) * 0x9e3779b97f4a7c15;
}

static inline uint32_t q7_get_data_ram_end(const q7_core *core) {
  return Q7_DATA_RAM + core->values[Q7_DATA_RAM0_SIZE] + core->values[Q7_DATA_RAM1_SIZE];
}

#ifdef __cplusplus
}
#endif

#endif
