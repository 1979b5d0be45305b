/* A linked program or an object, as the simulator and the inspector read it. A bad file is a fatal
   error. */
#ifndef Q7_RUNTIME_SIM_LOADER_PROGRAM_H
#define Q7_RUNTIME_SIM_LOADER_PROGRAM_H

#include "lib/elf/line_table.h"

/* A label in code. One without a size reaches to the next. */
typedef struct {
  const q7_symbol *symbol;
  uint32_t address, end;
  bool is_function;
  const char *source_name; /* once it has been asked for */
} q7_label;
typedef Q7_LIST(q7_label) q7_labels;

typedef struct {
  const q7_object *object;
  const uint32_t *bases;       /* see q7_compute_section_bases */
  q7_labels functions, labels; /* by address; no function is inside another */
  q7_lines *lines;             /* once they have been asked for */
} q7_program;

/* Lies inside one of the three RAMs. */
typedef struct {
  uint32_t address, size, file_size;
  const uint8_t *bytes;
} q7_segment;
typedef Q7_LIST(q7_segment) q7_segments;

q7_program *q7_read_program(Elf *elf, const char *name);

/* What a linked program loads. */
q7_segments q7_read_segments(const q7_program *program);

/* The function that holds the address, or NULL. */
q7_label *q7_find_function(const q7_program *program, uint32_t address);

/* The name as its source spells it; "??" for NULL. */
const char *q7_get_source_name(q7_label *label);

const q7_lines *q7_get_line_table(q7_program *program);

static inline q7_position q7_find_source_position(q7_program *program, uint32_t address) {
  return q7_find_position(q7_get_line_table(program), address);
}

#endif
