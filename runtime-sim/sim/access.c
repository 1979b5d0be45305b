#include "runtime-sim/sim/access.h"

#include "runtime-sim/sim/memory.h"
#include "runtime-sim/sim/memory_model.h"
#include "runtime-sim/sim/race.h"

/* `transferred` crosses the bus; the program uses the bytes of `used`. */
__attribute__((always_inline)) static inline void
observe_bytes(machine *m, step *op, byte_range transferred, byte_range used, bool is_store) {
  if (m->options.has_memory_model)
    charge_access(m, op->site, transferred, is_store);
  if (m->has_unacknowledged_transfers && used.size)
    check_race(m, op, used, is_store);
}

void observe_range(machine *m, step *op, bool is_store) {
  byte_range range = get_accessed_range(op);
  observe_bytes(m, op, range, range, is_store);
}

HANDLER(observe_access) {
  step *access = op - 1;
  bool is_store = IMM(0) & ACCESS_IS_STORE;
  byte_range range = get_accessed_range(access);
  if (IMM(0) & ACCESS_IS_GATHER)
    for (unsigned i = 0; i < m->element_count; i++)
      observe_bytes(m, access, m->elements[i], m->elements[i], is_store);
  else
    observe_bytes(m, access, range, IMM(0) & ACCESS_IS_ALIGNING_LOAD ? m->unaligned_access : range,
                  is_store);
  m->unaligned_access.size = 0;
  GO_TO(op + 1);
}
