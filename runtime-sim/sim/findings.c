#include "runtime-sim/sim/findings.h"

#include "runtime-sim/sim/fault.h"

#include <assert.h>

typedef struct {
  finding_kind kind;
  uint32_t link;
  finding_id next_in_bucket;
  bool is_reported;
  byte_range range;
  provenance source;
  bool was_freed;
  backtrace location;
} finding;

enum { BUCKET_COUNT = 4093 };
static Q7_LIST(finding) findings;
static finding_id buckets[BUCKET_COUNT];
static q7_names reported_lines;

finding_id record_finding(const machine *m, finding_kind kind, const site *here, unsigned slot,
                          byte_range range, provenance source) {
  finding_id *bucket = &buckets[(here->pc * 31 + m->link) % BUCKET_COUNT], id = *bucket;
  finding *entry = NULL;
  for (; id; id = entry->next_in_bucket) {
    entry = &findings.items[id - 1];
    if (entry->kind == kind && entry->link == m->link && entry->location.site == here &&
        entry->location.slot == (int)slot)
      break;
  }
  if (!id) {
    entry = &Q7_APPEND(findings);
    *entry = (finding){kind, m->link, .next_in_bucket = *bucket};
    id = *bucket = findings.count;
  }
  if (!entry->location.site || entry->source != source)
    entry->location = capture_backtrace(m, here, (int)slot);
  entry->range = range;
  entry->source = source;
  entry->was_freed = allocations[source].is_freed;
  return id;
}

static const char *describe_access(const finding *entry) {
  const allocation *bounds = &allocations[entry->source];
  return q7_format_text("%s: %u-byte %s at offset %d of %s (%u bytes at 0x%08x)",
                        entry->was_freed ? "use after free" : "out of bounds", entry->range.size,
                        entry->kind == INVALID_LOAD ? "load" : "store",
                        (int32_t)(entry->range.address - bounds->address),
                        bounds->name ? q7_format_text("'%s'", bounds->name) : "a heap block",
                        bounds->size, bounds->address);
}

static const char *describe_finding(const finding *entry) {
  uint32_t address = entry->range.address;
  switch (entry->kind) {
  case INVALID_FREE:
    return q7_format_text("invalid free: 0x%08x is not the address of a live heap block", address);
  case UNINITIALIZED_LOAD:
    return q7_format_text("uninitialized local RAM: %u-byte load at 0x%08x", entry->range.size,
                          address);
  case STALE_ALIGNMENT_REGISTER:
    return q7_format_text("stale valign: load at 0x%08x through a valign that was not primed for "
                          "this address",
                          address);
  case UNFLUSHED_STREAM:
    return q7_format_text("unflushed store stream: %u bytes at 0x%08x were left in the valign; "
                          "IVP_SAPOS*_FP is missing",
                          entry->range.size, address);
  case STACK_OVERFLOW:
    return q7_format_text("stack overflow: a1 is 0x%08x, and the heap ends at 0x%08x", address,
                          get_heap_end());
  default:
    return describe_access(entry);
  }
}

void report_finding(machine *m, finding_id id, const site *use) {
  assert(id && id <= findings.count);
  finding *entry = &findings.items[id - 1];
  if (entry->is_reported)
    return;
  entry->is_reported = true;
  uint32_t pc = entry->location.site->pc;
  q7_position position =
      q7_find_slot_position(q7_get_line_table(m->program), pc, entry->location.slot);
  const char *key =
      position.file
          ? q7_format_text("%d %s:%d", entry->kind, position.file, position.line)
          : q7_format_text("%d %s %x", entry->kind,
                           q7_get_source_name(q7_find_function(m->program, pc)), entry->link);
  if (q7_find_name(&reported_lines, key))
    return;
  q7_intern_name(&reported_lines, key, sizeof key);
  print_report(m, "warning", describe_finding(entry), &entry->location);
  if (use) {
    backtrace location = capture_backtrace(m, use, ANY_SLOT);
    print_report(m, "note", "a branch, an address or output depends on those bytes here",
                 &location);
  }
}

bool has_reported_findings(void) { return reported_lines.root; }
