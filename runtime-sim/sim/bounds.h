/* --check: the globals and heap blocks, and the provenance that links a pointer to one of them. */
#ifndef Q7_RUNTIME_SIM_SIM_BOUNDS_H
#define Q7_RUNTIME_SIM_SIM_BOUNDS_H

#include "runtime-sim/sim/machine.h"

/* An index into `allocations`. A value that derives from several pointers has MIXED_PROVENANCE. */
typedef uint32_t provenance;
enum { NO_PROVENANCE, MIXED_PROVENANCE };

typedef struct {
  uint32_t address, size;
  const char *name; /* NULL for a heap block */
  bool is_freed;
  /* An address constant may include an offset that leads into another global. So its bounds apply
     only after an access inside them. */
  bool is_confirmed;
} allocation;

extern allocation *allocations;

void read_allocation_symbols(const machine *m);

/* A new provenance for the global that contains the address, or NO_PROVENANCE. */
provenance create_global_provenance(uint32_t address);

/* Called before each entry instruction, and before each retw with the provenance of a2. */
void observe_function_entry(machine *m, const step *entry);
void observe_function_return(const machine *m, provenance *result);

/* The end of the highest heap block so far. */
uint32_t get_heap_end(void);

bool is_in_allocator(void);

static inline bool is_in_bounds(provenance source, uint32_t address, uint32_t size) {
  if (source <= MIXED_PROVENANCE)
    return true;
  allocation *bounds = &allocations[source];
  uint32_t offset = address - bounds->address;
  if (offset < bounds->size && !bounds->is_freed) {
    bounds->is_confirmed = true;
    if (size <= bounds->size - offset)
      return true;
  }
  return !size || !bounds->is_confirmed || is_in_allocator();
}

static inline provenance add_provenances(provenance left, provenance right) {
  return left && right ? MIXED_PROVENANCE : left | right;
}

#endif
