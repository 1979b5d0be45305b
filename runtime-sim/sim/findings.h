/* --check: the records of suspect operations, and their reports. */
#ifndef Q7_RUNTIME_SIM_SIM_FINDINGS_H
#define Q7_RUNTIME_SIM_SIM_FINDINGS_H

#include "runtime-sim/sim/bounds.h"

typedef enum {
  INVALID_LOAD,
  INVALID_STORE,
  INVALID_FREE,
  UNINITIALIZED_LOAD,
  STALE_ALIGNMENT_REGISTER,
  UNFLUSHED_STREAM,
  STACK_OVERFLOW,
} finding_kind;

/* 0 means none. */
typedef uint32_t finding_id;

/* There is one record for each kind, operation and caller. It describes the latest occurrence. */
finding_id record_finding(const machine *m, finding_kind kind, const site *here, unsigned slot,
                          byte_range range, provenance source);

/* Warns once for each kind and source line. `use` is where the result depends on it, or NULL. */
void report_finding(machine *m, finding_id id, const site *use);

bool has_reported_findings(void);

#endif
