/* Runs other programs, and gives them a scratch directory. A failure to do so is a fatal error. */
#ifndef Q7_LIB_SUPPORT_PROCESS_H
#define Q7_LIB_SUPPORT_PROCESS_H

#include <stdbool.h>

/* The path of `name` relative to the directory of the running tool. */
const char *q7_get_sibling_path(const char *name);

/* Returns whether the program succeeded. `arguments` ends in NULL. The descriptors become its
   standard output and standard error. */
bool q7_run_program(const char *const *arguments, int output, int errors);

/* q7_release_arena removes the directory and its contents. */
const char *q7_create_scratch_directory(void);

#endif
