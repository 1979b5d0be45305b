/* The source text between the instructions. */
#include "lib/tools/objdump/dump.h"

#include <stdio.h>

typedef struct {
  const char *path;
  Q7_LIST(const uint8_t *) starts; /* of each line, and of the one after the last */
} source_file;

static void read_source(source_file *file) {
  q7_bytes text = q7_try_read_file(file->path);
  Q7_APPEND(file->starts) = text.bytes;
  if (!text.bytes)
    (void)fprintf(stderr, "q7-objdump: warning: cannot read %s: %m\n", file->path);
  for (size_t i = 0; i < text.size; i++)
    if (text.bytes[i] == '\n' || i + 1 == text.size)
      Q7_APPEND(file->starts) = text.bytes + i + 1;
}

void print_source(q7_position at, q7_names *files, const dump_options *options) {
  if (options->shows_lines)
    printf("%s:%d\n", at.path, at.line);
  if (!options->shows_source)
    return;
  source_file *file = q7_intern_name(files, at.path, sizeof *file);
  if (!file->starts.count)
    read_source(file);
  if ((size_t)at.line >= file->starts.count)
    return;
  const uint8_t *start = file->starts.items[at.line - 1], *end = file->starts.items[at.line];
  while (end > start && (end[-1] == '\n' || end[-1] == '\r'))
    end--;
  printf("; %.*s\n", (int)(end - start), start);
}
