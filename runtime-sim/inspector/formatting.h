/* The strings that the text, JSON and HTML views share. */
#ifndef Q7_RUNTIME_SIM_INSPECTOR_FORMATTING_H
#define Q7_RUNTIME_SIM_INSPECTOR_FORMATTING_H

#include "runtime-sim/inspector/listing.h"

/* A copy that is valid UTF-8 and holds no control characters, so that it stays text anywhere. */
const char *sanitize_text(const char *text);

/* With the names of the symbols that it refers to. */
const char *describe_op(const listing *all, const decoded_bundle *r, unsigned slot);

/* Such as "2 v3" or "2 taken"; empty if the bundle does not stall. */
const char *describe_stalls(const decoded_bundle *r);

/* How a trip compares with the MII, and where to look for the difference. */
const char *describe_diagnosis(const function *f, const loop *l);

/* These need a profile. The nest must have run, and no waits give NULL. */
const char *describe_nest_diagnosis(const function *f, const loop *nest);
const char *describe_trips(const loop *l);
const char *describe_waits(const memory_waits *waits);

typedef struct {
  const char *path, *name;
  Q7_LIST(const char *) lines; /* printable; none if the file cannot be read */
} source_file;

/* Read once and kept. */
const source_file *get_source_file(q7_position position);

#endif
