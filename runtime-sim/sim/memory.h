/* Guest memory: one reservation of all 4 GiB, in which the host's page faults are the guest's. */
#ifndef Q7_RUNTIME_SIM_SIM_MEMORY_H
#define Q7_RUNTIME_SIM_SIM_MEMORY_H

#include "runtime-sim/sim/fault.h"

/* Maps the RAMs and copies the program's segments in. */
void load_memory(machine *m);

/* Whether a fault at this host address was the guest's. */
bool is_guest_address(const machine *m, const void *pointer);

/* Whether there is RAM at the address, whatever its protection. */
bool is_ram(const machine *m, uint32_t address);

/* The bytes, or NULL unless all of them allow the Q7_ACCESS_*. */
void *get_guest_bytes(const machine *m, uint32_t address, uint32_t size, unsigned access);

/* NULL unless it is readable up to its terminator. */
const char *get_guest_string(const machine *m, uint32_t address);

/* Fails unless the range is whole pages of RAM. */
bool protect_pages(machine *m, uint32_t address, uint32_t size, unsigned access);

/* Word by word: they were just stored that way, and a wider load would wait for the stores. */
static inline byte_range get_accessed_range(const volatile step *op) {
  return (byte_range){op->address, op->size};
}

/* Starts a load or store, which the caller then does at memory + address. */
static inline void begin_access(machine *m, step *op, uint32_t address, uint32_t size,
                                uint32_t alignment) {
  m->current = op;
  op->address = address;
  op->size = size;
  if (__builtin_expect(address & (alignment - 1), 0))
    raise_alignment_fault(m, alignment);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

#endif
