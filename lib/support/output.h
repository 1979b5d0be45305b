/* Writes a tool's outputs without leaving a partial file or overwriting an input. */
#ifndef Q7_LIB_SUPPORT_OUTPUT_H
#define Q7_LIB_SUPPORT_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces a regular file all at once, or not at all. A device or a link, such as /dev/null or
   /dev/stdout, is written through and stays what it is. "-" is standard output. Sets errno if it
   returns false. */
bool q7_replace_file(const char *path, const void *bytes, size_t size, unsigned mode);

/* Whether both paths lead to one regular file, which may not exist yet. */
bool q7_is_same_file(const char *first, const char *second);

/* Prints an error and returns false if an output is also an input or another output. Ignores null
   paths, and "-" among the outputs; among the inputs, "-" is standard input. */
bool q7_check_outputs(const char *tool, const char *const *outputs, size_t output_count,
                      const char *const *inputs, size_t input_count);

/* Keeps files that are opened later from taking the descriptor of a closed standard stream.
   Reading or writing such a stream still fails with EBADF. */
void q7_reserve_standard_descriptors(void);

/* If the path is a symbolic link, replaces it with the link's target and returns true. The buffer
   has PATH_MAX bytes. */
bool q7_follow_link(char *path);

#ifdef __cplusplus
}
#endif

#endif
