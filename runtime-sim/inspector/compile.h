/* Turns source into an object to inspect. */
#ifndef Q7_RUNTIME_SIM_INSPECTOR_COMPILE_H
#define Q7_RUNTIME_SIM_INSPECTOR_COMPILE_H

#include <stdbool.h>
#include <stddef.h>

bool is_source(const char *path);

/* Runs the q7-clang beside this program. The object goes away when this program ends. */
const char *compile_source(const char *path, char *const *flags, size_t flag_count);

#endif
