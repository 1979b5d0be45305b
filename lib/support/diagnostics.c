#include "lib/support/diagnostics.h"

#include <assert.h>
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_ERRORS = 20 };

static const char *tool_name;
static unsigned error_count;
static jmp_buf fatal_error_target;

bool q7_catch_errors(const char *tool, void (*body)(int count, char **arguments), int count,
                     char **arguments) {
  tool_name = tool;
  error_count = 0;
  if (setjmp(fatal_error_target))
    return true;
  body(count, arguments);
  if (fflush(stdout) || ferror(stdout))
    q7_report_error("cannot write the output: %m");
  return error_count != 0;
}

const char *q7_get_tool_name(void) { return tool_name; }

void q7_report_error(const char *format, ...) {
  int saved_errno = errno;
  (void)fflush(stdout);
  (void)fprintf(stderr, "%s: error: ", tool_name);
  va_list arguments;
  va_start(arguments, format);
  errno = saved_errno;
  (void)vfprintf(stderr, format, arguments);
  va_end(arguments);
  (void)fputc('\n', stderr);
  if (++error_count == MAX_ERRORS) {
    (void)fprintf(stderr, "%s: stopping after %d errors\n", tool_name, MAX_ERRORS);
    q7_exit_with_failure();
  }
}

void q7_exit_with_failure(void) {
  assert(tool_name && "a fatal error needs an enclosing q7_catch_errors");
  longjmp(fatal_error_target, 1);
}

void q7_exit_on_error(void) {
  if (error_count)
    q7_exit_with_failure();
}
