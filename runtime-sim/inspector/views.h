/* The ways that the inspector shows a listing or an instruction. */
#ifndef Q7_RUNTIME_SIM_INSPECTOR_VIEWS_H
#define Q7_RUNTIME_SIM_INSPECTOR_VIEWS_H

#include "runtime-sim/inspector/listing.h"

#include <stdio.h>

void write_text(const listing *all, FILE *out);
void write_json(const listing *all, FILE *out);
void write_html(const listing *all, FILE *out);

/* Takes a mnemonic or the name of an intrinsic. */
void explain_instruction(const char *name, FILE *out);

/* Writes a Markdown page for each family of instructions. */
void write_reference(const char *directory);

/* Output that reaches its file whole or not at all. */
typedef struct {
  FILE *stream;
  char *bytes;
  size_t size;
} buffered_file;

static inline FILE *begin_file(buffered_file *buffer) {
  if (!(buffer->stream = open_memstream(&buffer->bytes, &buffer->size)))
    q7_report_fatal_error("out of memory");
  return buffer->stream;
}

static inline void finish_file(buffered_file *buffer, const char *path) {
  if (fclose(buffer->stream))
    q7_report_fatal_error("out of memory");
  q7_defer_release(free, buffer->bytes);
  q7_write_file(path, (q7_bytes){(uint8_t *)buffer->bytes, buffer->size}, 0666);
}

/* With --loops, a nest is judged too if one of its innermost loops is shown. */
static inline bool is_nest_shown(const function *f, const loop *l) {
  if (is_nest(l))
    FOR_EACH_INNER_LOOP(inner, f, l) {
      if (inner->is_shown)
        return true;
    }
  return false;
}

static inline bool is_bundle_shown(const listing *all, const function *f, const decoded_bundle *r) {
  return !all->shows_only_loops || (r->loop != NONE && f->loops.items[r->loop].is_shown);
}

#endif
