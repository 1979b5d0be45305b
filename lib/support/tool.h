/* The entry point of a C tool, and the support headers that every tool uses. */
#ifndef Q7_LIB_SUPPORT_TOOL_H
#define Q7_LIB_SUPPORT_TOOL_H

#include "lib/support/arena.h"
#include "lib/support/containers.h"
#include "lib/support/diagnostics.h"
#include "lib/support/file_io.h"

/* Runs the body, releases the arena, and returns the exit status. */
int q7_run_tool(const char *tool, void (*body)(int count, char **arguments), int count,
                char **arguments);

#endif
