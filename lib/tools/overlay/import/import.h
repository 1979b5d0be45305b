/* q7-import-core: derives a core file from a core's overlay, by calling the overlay's functions,
   or from the core's assembler. */
#ifndef Q7_LIB_TOOLS_OVERLAY_IMPORT_IMPORT_H
#define Q7_LIB_TOOLS_OVERLAY_IMPORT_IMPORT_H

#include "lib/isa/core_reader.h"
#include "lib/support/process.h"
#include "lib/support/tool.h"
#include "lib/tools/overlay/include/xtensa-isa.h"

#include <stdio.h>

enum { MAX_SLOT_BITS = 64, MAX_FIELD_BITS = 32 };

/* The positions of a value's bits, from its low end. */
typedef struct {
  unsigned count, run_count;
  q7_run runs[MAX_SLOT_BITS + 1];
} bit_list;

/* With a table, the field holds an index into it. Otherwise it holds (value - bias) / step. */
typedef struct {
  int32_t min, max, step, bias;
  Q7_LIST(int32_t) table;
  q7_origin origin;
} value_map;

typedef struct {
  const xtensa_operand_internal *source;
  const char *file_name, *file_prefix; /* NULL for an immediate */
  bool is_read, is_written;
  bool takes_whole_file; /* the field holds the number of any register of the file */
  const value_map *map;
} core_operand;

static inline const char *get_direction_name(bool is_read, bool is_written) {
  return !is_written ? "in" : is_read ? "inout" : "out";
}

typedef struct {
  const char *format_name, *name;
  unsigned position;
  int source_index;
  bit_list bits;
} core_slot;

typedef struct {
  const char *name;
  unsigned byte_count, slot_count;
  q7_bits mask, pattern;
  core_slot slots[Q7_MAX_SLOTS];
} core_format;

typedef struct {
  const core_slot *slot;
  uint64_t word, ignored_bits;
  bit_list fields[Q7_MAX_OPERANDS];
} core_placement;

typedef struct {
  const char *mnemonic;
  unsigned operand_count;
  core_operand operands[Q7_MAX_OPERANDS];
  Q7_LIST(core_placement) placements;
} core_opcode;

typedef struct {
  const xtensa_isa_internal *tables; /* NULL after probing, which finds no operands or encodings */
  Q7_LIST(core_format) formats;
  Q7_LIST(core_opcode) opcodes;
  Q7_LIST(const char *) omissions; /* what a core file cannot express, with the reason */
} core_description;

/* files.c */

FILE *create_file(const char *path);
void close_file(FILE *file, const char *path);

/* sources.c */

typedef struct {
  const char *modules, *core_isa; /* xtensa-modules.c; core-isa.h or NULL */
} overlay_files;

/* `path` is an archive, a directory or the C file. `core_isa` overrides the search if it is set. */
overlay_files find_overlay_files(const char *path, const char *core_isa);
/* Runs q7-clang for the host on one file of the overlay, with two more flags. */
void compile_overlay_file(const char *path, const char *const flags[2], const char *output);

/* execute.c */

const xtensa_isa_internal *load_overlay(const char *object_path);
/* Calls `body` in a child process, and turns its crash or timeout into a fatal error. */
void run_isolated(void (*body)(const void *), const void *argument);
/* Gives the child a new time limit, for one format or opcode. */
void restart_timeout(void);

/* tables.c */

#define REQUIRE_CONSISTENT(condition, ...)                                                         \
  ((condition) ? (void)0 : q7_report_fatal_error("inconsistent overlay: " __VA_ARGS__))

/* Checks every count, index, name and function pointer that the import uses. */
void validate_tables(const xtensa_isa_internal *tables);
/* The number of registers that assembly can name. */
int count_registers(const xtensa_regfile_internal *file);

/* formats.c, opcodes.c and values.c */

/* Room for any bundle or slot word, as the overlay's functions take them. */
typedef union {
  uint32_t words[2 * Q7_MAX_BYTES / 4];
  q7_bits bits;
} word_buffer;

q7_bits get_random_bits(void);
/* The index of the only set bit, or -1. */
int find_only_bit(q7_bits bits);
void append_bit(bit_list *bits, int position);
core_slot create_slot(const char *format_name, unsigned position);
void derive_formats(core_description *core);
void derive_opcodes(core_description *core);
/* Returns NULL if the operand's values form neither a range nor a table. */
const value_map *derive_value_map(const xtensa_operand_internal *operand, unsigned width);

/* probe.c */

/* `command` is the assembler and its flags. */
void probe_assembler(core_description *core, char *const *command, int word_count);

/* writer.c */

/* `macros` has the #define lines of core-isa.h. Differences from our defaults go to `report`. */
void write_memories(FILE *output, const char *macros, FILE *report);
void write_instruction_set(FILE *output, const core_description *core, const char *macros);

/* report.c */

/* Compares the core with the records. Writes an `avoid` line for each doubtful vector opcode. */
void report_differences(FILE *report, const core_description *core, FILE *output);

#endif
