/* Whole-file reads and writes whose failure is a fatal error. */
#ifndef Q7_LIB_SUPPORT_FILE_IO_H
#define Q7_LIB_SUPPORT_FILE_IO_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint8_t *bytes;
  size_t size;
} q7_bytes;

/* Returns NULL bytes, with errno set, if the path is not a readable regular file. */
q7_bytes q7_try_read_file(const char *path);
q7_bytes q7_read_file(const char *path);
/* The same as a string. */
char *q7_read_text(const char *path);

/* Exits with failure if q7_check_outputs finds a conflict. */
void q7_protect_inputs(const char *const *outputs, size_t output_count, const char *const *inputs,
                       size_t input_count);

/* Replaces a regular file atomically. */
void q7_write_file(const char *path, q7_bytes content, unsigned mode);

#endif
