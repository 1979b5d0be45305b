/* Error reporting for the C tools. */
#ifndef Q7_LIB_SUPPORT_DIAGNOSTICS_H
#define Q7_LIB_SUPPORT_DIAGNOSTICS_H

#include <stdbool.h>

/* Calls body(count, arguments) with errors attributed to `tool`. A fatal error returns here.
   Returns whether any error was reported. */
bool q7_catch_errors(const char *tool, void (*body)(int count, char **arguments), int count,
                     char **arguments);
const char *q7_get_tool_name(void);

/* Prints an error and returns, so that one run can report several. */
void q7_report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void q7_exit_on_error(void);
_Noreturn void q7_exit_with_failure(void);
#define q7_report_fatal_error(...) (q7_report_error(__VA_ARGS__), q7_exit_with_failure())

#endif
