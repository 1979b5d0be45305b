/* The vector and float handlers: lib/semantics, inlined. Built once for each level of x86-64. */
#include "runtime-sim/sim/handlers.h"
#include "runtime-sim/sim/memory.h"

#include "lib/semantics/semantics.h"

static inline machine *get_machine(q7_context *context) {
  return (machine *)((char *)context - offsetof(machine, registers.context));
}

__attribute__((cold, noinline)) static void warn_of_nonlocal_gather(machine *m, uint32_t address) {
  m->warns_of_nonlocal_gather = false;
  report_warning(
      m,
      "a gather or scatter accesses 0x%08x, outside local data RAM (0x%08x to 0x%08x), in a "
      "program built without -massume-local-memory; later cases are not reported",
      address, Q7_DATA_RAM, q7_get_data_ram_end(&m->core) - 1);
}

static inline void *q7_access_memory(q7_context *context, q7_address address, uint32_t size,
                                     uint32_t alignment) {
  machine *m = get_machine(context);
  begin_access(m, m->current, address, size, alignment);
  uint8_t *bytes = m->memory + address;
  /* An aligning load takes these bytes from lines, which never fault. */
  if (alignment == 1 && size) {
    m->unaligned_access = (byte_range){address, size};
    (void)*(volatile uint8_t *)bytes;
    (void)*(volatile uint8_t *)(bytes + size - 1);
  }
  return bytes;
}

static inline void q7_record_element(q7_context *context, q7_address address, uint32_t size) {
  machine *m = get_machine(context);
  m->bank_loads[address / Q7_SUB_BANK_BYTES % Q7_SUB_BANKS]++;
  m->elements[m->element_count++ % Q7_VECTOR_BYTES] = (byte_range){address, size};
  if (m->warns_of_nonlocal_gather && address - Q7_DATA_RAM >= Q7_MAX_DATA_RAM_BYTES)
    warn_of_nonlocal_gather(m, address);
}

static inline const void *q7_read_line(q7_context *context, q7_address line) {
  static const q7_vector zeros;
  machine *m = get_machine(context);
  m->current->address = line;
  m->current->size = Q7_LINE_BYTES;
  return m->pages[line / Q7_PAGE_BYTES] & Q7_ACCESS_READ ? m->memory + line : zeros.bytes;
}

static void q7_warn_unestablished(q7_context *context, const char *what) {
  machine *m = get_machine(context);
  if (!m->has_warned)
    report_warning(m, "this relies on what is not established: %s; later cases are not reported",
                   what);
  m->has_warned = true;
}

static _Noreturn void q7_reject_operation(q7_context *context, const char *why) {
  raise_fault(get_machine(context), STATUS_OF(SIGILL), "%s", why);
}

#define DEFINE_VECTOR_HANDLER(name)                                                                \
  DEFINE_HANDLER(name, m->current = op; q7_run_##name(                                             \
                     &m->registers.context,                                                        \
                     (void *const[]){REGISTER(0), REGISTER(1), REGISTER(2), REGISTER(3),           \
                                     REGISTER(4), REGISTER(5), REGISTER(6), REGISTER(7)}))

Q7_LANE_OPERATIONS(DEFINE_VECTOR_HANDLER)
handler_table VECTOR_HANDLERS = {Q7_LANE_OPERATIONS(LIST_HANDLER)};
