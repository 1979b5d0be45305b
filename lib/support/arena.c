#include "lib/support/arena.h"

#include "lib/support/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct cleanup {
  struct cleanup *next;
  void (*release)(void *);
  void *resource;
} cleanup;

static cleanup *cleanups;

void q7_defer_release(void (*release)(void *), void *resource) {
  cleanup *added = malloc(sizeof *added);
  if (!added)
    q7_report_fatal_error("out of memory");
  *added = (cleanup){cleanups, release, resource};
  cleanups = added;
}

void *q7_allocate_array(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory)
    q7_report_fatal_error("out of memory");
  q7_defer_release(free, memory);
  return memory;
}

char *q7_format_text(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text;
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0)
    q7_report_fatal_error("out of memory");
  q7_defer_release(free, text);
  return text;
}

void q7_release_arena(void) {
  for (cleanup *done; (done = cleanups); free(done)) {
    cleanups = done->next;
    done->release(done->resource);
  }
}
