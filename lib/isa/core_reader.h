/* The parts of the core-file reader. A function that returns a string returns NULL on success, and
   otherwise a message without file and line. */
#ifndef Q7_LIB_ISA_CORE_READER_H
#define Q7_LIB_ISA_CORE_READER_H

#include "lib/isa/codes.h"

#include <stdio.h>

enum { Q7_MAX_CORE_TOKENS = Q7_MAX_OPERANDS + 4 };

typedef struct {
  unsigned count;
  char *tokens[Q7_MAX_CORE_TOKENS];
  uint64_t hash; /* independent of case and of the number of blanks */
} q7_core_line;

/* Ignores case. Inline, as most comparisons end at the first character. */
static inline bool q7_is_same_word(const char *a, const char *b) {
  while (*a && (*a | 0x20) == (*b | 0x20) && *b)
    a++, b++;
  return !*a && !*b;
}

/* core_syntax.c */

/* The result lasts until the next call, and may be an argument of that call. */
const char *q7_format_core_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Splits `text` in place. Returns false if it has too many tokens. */
bool q7_split_core_line(char *text, q7_core_line *line);
bool q7_parse_core_number(const char *token, int64_t minimum, int64_t maximum, int64_t *value);
/* An unsigned number of at most `width` bits. */
bool q7_parse_core_word(const char *token, unsigned width, q7_bits *value);
/* Writes at most 65 runs, the terminator included, and moves *runs past them. Each bit must be
   below `limit`, and occur once. *mask receives the bits. */
const char *q7_parse_bit_list(const char *token, unsigned limit, q7_run **runs, q7_bits *mask);
/* MIN,MAX,STEP,BIAS or =V0,V1,... */
const char *q7_parse_value_map(const char *token, q7_range *range);

/* The operand kinds of immediates, by origin. */
extern const char *const q7_origin_keywords[Q7_ORIGIN_COUNT];

/* core_writer.c. Each writes a blank and one token. */

void q7_write_core_word(FILE *out, q7_bits word);
/* Returns the start of the next list. */
const q7_run *q7_write_bit_list(FILE *out, const q7_run *run);

/* core_instructions.c */

const char *q7_begin_instruction_set(const q7_core_line *line);
const char *q7_parse_instruction_set_line(const q7_core_line *line);
const char *q7_end_instruction_set(const q7_core_line *line);
void q7_avoid_instruction(q7_opcode opcode);
/* Returns false if the instruction has no result, or would have one before its first stage. */
bool q7_change_latency(q7_opcode opcode, int change);

/* core_formats.c */

const char *q7_parse_format_line(const q7_core_line *line, bool has_encodings);
const char *q7_parse_slot_line(const q7_core_line *line, bool has_encodings);
/* Numbers the formats and slots, and replaces their tables. */
const char *q7_install_formats(void);
/* Returns Q7_MAX_SLOT_IDS if there is no such slot. The search starts at `first`. */
q7_slot_id q7_find_core_slot(const char *name, q7_slot_id first);
unsigned q7_get_slot_width(q7_slot_id slot);
void q7_set_slot_groups(q7_slot_id slot, const q7_code_group *groups);
/* Marks the slots that have no nop. */
void q7_mark_required_slots(void);

#endif
