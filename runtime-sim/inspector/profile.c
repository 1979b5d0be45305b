/* Reads the callgrind file that q7-sim --profile writes. */
#include "runtime-sim/inspector/listing.h"

#include <stdio.h>
#include <string.h>

static decoded_bundle *find_bundle(const listing *all, uint32_t pc) {
  const q7_label *label = q7_find_function(all->program, pc);
  const function *f = label ? &all->functions.items[label - all->program->functions.items] : NULL;
  int index = f ? find_bundle_index(f, pc) : NONE;
  return index == NONE ? NULL : &f->bundles.items[index];
}

/* The columns of a cost line. The stalls are there only with --mem-model. */
typedef enum {
  ADDRESS,
  LINE,
  CYCLES,
  RUNS,
  SYSTEM_RAM_STALLS,
  ICACHE_STALLS,
  DMA_WAIT,
  FIELD_COUNT
} field;

/* What the previous line has made of the next one that starts with an address. */
typedef enum { OWN_COST, CALL_COST, BRANCH_POSITION } line_kind;

static bool has_prefix(const char *line, const char *prefix) {
  return !strncmp(line, prefix, strlen(prefix));
}

static void read_fields(char *line, bool has_memory_model, uint64_t fields[FIELD_COUNT]) {
  for (field index = 0; index < FIELD_COUNT; index++) {
    bool is_absent = !has_memory_model && (index == SYSTEM_RAM_STALLS || index == ICACHE_STALLS);
    fields[index] = is_absent ? 0 : strtoull(line, &line, 0);
  }
}

static void add_own_cost(listing *all, decoded_bundle *r, const uint64_t fields[FIELD_COUNT]) {
  memory_waits waits = {fields[SYSTEM_RAM_STALLS], fields[ICACHE_STALLS], fields[DMA_WAIT]};
  all->profile_cycles += fields[CYCLES];
  add_waits(&all->waits, waits);
  r->cycles += fields[CYCLES];
  r->runs += fields[RUNS];
  add_waits(&r->waits, waits);
}

void read_profile(listing *all, const char *path) {
  if (all->program->object->header.e_type != ET_EXEC)
    q7_report_fatal_error("%s: a profile goes with the linked program that was run", all->path);
  FILE *file = fopen(path, "r");
  if (!file)
    q7_report_fatal_error("%s: %m", path);
  char *line = NULL;
  size_t capacity = 0;
  bool has_memory_model = false;
  line_kind kind = OWN_COST;
  uint64_t taken_count = 0;
  for (unsigned number = 1; getline(&line, &capacity, file) > 0; number++) {
    all->has_profile |= has_prefix(line, "creator: q7-sim");
    has_memory_model |= has_prefix(line, "events: Cycles Bundles SystemRamStalls");
    if (all->has_profile && has_prefix(line, "0x")) {
      uint64_t fields[FIELD_COUNT];
      read_fields(line, has_memory_model, fields);
      if (kind == OWN_COST && !fields[RUNS])
        q7_report_fatal_error("%s:%u: expected an address, a line, cycles and bundles", path,
                              number);
      decoded_bundle outside_functions = {0}, *r = find_bundle(all, fields[ADDRESS]);
      if (!r && q7_find_function(all->program, fields[ADDRESS]))
        q7_report_fatal_error(
            "%s:%u: no bundle starts here; is this a profile of another build of %s?", path, number,
            all->path);
      r = r ?: &outside_functions;
      if (kind == OWN_COST) {
        add_own_cost(all, r, fields);
      } else if (kind == CALL_COST) {
        r->waits.dma += fields[DMA_WAIT];
      } else {
        r->taken_count += taken_count;
        r->has_taken_count = true;
      }
    }
    kind = has_prefix(line, "calls=")  ? CALL_COST
           : has_prefix(line, "jcnd=") ? BRANCH_POSITION
                                       : OWN_COST;
    if (kind == BRANCH_POSITION)
      taken_count = strtoull(line + strlen("jcnd="), NULL, 10);
  }
  if (!all->has_profile)
    q7_report_fatal_error("%s: not a profile written by q7-sim --profile=FILE", path);
  free(line);
  fclose(file);
}
