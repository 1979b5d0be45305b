/* The findings of the conformance kit's reports. docs/conformance-kit.md has their format. */
#ifndef Q7_RUNTIME_SIM_CONFORMANCE_REPORT_H
#define Q7_RUNTIME_SIM_CONFORMANCE_REPORT_H

#include "lib/support/tool.h"

typedef enum { BY_VENDOR, BY_Q7_CLANG, COMPILER_COUNT } compiler_id;

/* In ascending order of precedence, for a case that several reports have. */
typedef enum { NOT_RUN, MISSING, RECORDED, PASSED, FLAGS_DIFFER, FAILED, VERDICT_COUNT } verdict;

typedef struct {
  const char *name;
  verdict verdicts[COMPILER_COUNT];
} semantics_case;

typedef struct {
  const char *subject, *detail;
  int expected_stalls, measured_stalls;
} stall_probe;

typedef struct {
  const char *name, *direction;
  bool has_passed;
} call_check;

typedef struct {
  q7_names case_names;
  Q7_LIST(semantics_case *) cases;
  Q7_LIST(stall_probe) probes;
  Q7_LIST(call_check) calls;
} findings;

/* Adds a report's lines. A malformed or truncated report is a fatal error. */
void read_report(const char *path, findings *found);

#endif
