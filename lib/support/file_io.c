#include "lib/support/file_io.h"

#include "lib/support/arena.h"
#include "lib/support/diagnostics.h"
#include "lib/support/output.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

q7_bytes q7_try_read_file(const char *path) {
  struct stat status;
  if (stat(path, &status))
    return (q7_bytes){0};
  if (!S_ISREG(status.st_mode)) {
    errno = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
    return (q7_bytes){0};
  }
  q7_bytes content = {Q7_NEW(uint8_t, status.st_size), status.st_size};
  FILE *file = fopen(path, "rb");
  if (!file)
    return (q7_bytes){0};
  bool is_complete = fread(content.bytes, 1, content.size, file) == content.size;
  (void)fclose(file);
  return is_complete ? content : (q7_bytes){0};
}

q7_bytes q7_read_file(const char *path) {
  q7_bytes content = q7_try_read_file(path);
  if (!content.bytes)
    q7_report_fatal_error("cannot read %s: %m", path);
  return content;
}

char *q7_read_text(const char *path) {
  q7_bytes content = q7_read_file(path);
  return q7_format_text("%.*s", (int)content.size, (const char *)content.bytes);
}

void q7_protect_inputs(const char *const *outputs, size_t output_count, const char *const *inputs,
                       size_t input_count) {
  if (!q7_check_outputs(q7_get_tool_name(), outputs, output_count, inputs, input_count))
    q7_exit_with_failure();
}

void q7_write_file(const char *path, q7_bytes content, unsigned mode) {
  if (!q7_replace_file(path, content.bytes, content.size, mode))
    q7_report_fatal_error("cannot write %s: %m", path);
}
