#include "runtime-sim/sim/memory.h"

#include <string.h>
#include <sys/mman.h>

/* With room for an access that starts at the last address. */
#define RESERVED_BYTES ((1ULL << 32) + Q7_PAGE_BYTES)

enum { IS_RAM = 4 };
_Static_assert(Q7_ACCESS_READ == PROT_READ && Q7_ACCESS_READ_WRITE == (PROT_READ | PROT_WRITE), "");

static bool set_access(machine *m, uint32_t address, uint32_t size, unsigned access) {
  if (mprotect(m->memory + address, size, (int)access))
    return false;
  memset(&m->pages[address / Q7_PAGE_BYTES], (int)access | IS_RAM, size / Q7_PAGE_BYTES);
  return true;
}

void load_memory(machine *m) {
  uint32_t data_ram_end = q7_get_data_ram_end(&m->core),
           stack_size = m->core.values[Q7_LOCAL_STACK_SIZE];
  m->local_stack_limit = stack_size ? data_ram_end - stack_size : 0;
  q7_segments segments = q7_read_segments(m->program);
  uint32_t lowest = Q7_PAGE_BYTES;
  Q7_FOR_EACH(segment, segments) {
    if (segment->address < Q7_PAGE_BYTES)
      lowest = 0;
    if (segment->address + segment->size > m->image_end)
      m->image_end = segment->address + segment->size;
  }
  m->memory =
      mmap(NULL, RESERVED_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (m->memory == MAP_FAILED ||
      !set_access(m, lowest, Q7_LOCAL_RAM_BYTES - lowest, Q7_ACCESS_READ_WRITE) ||
      !set_access(m, Q7_DATA_RAM, data_ram_end - Q7_DATA_RAM, Q7_ACCESS_READ_WRITE) ||
      !set_access(m, Q7_SYSTEM_RAM, Q7_SYSTEM_RAM_BYTES, Q7_ACCESS_READ_WRITE))
    q7_report_fatal_error("cannot reserve 4 GiB of address space: %m");
  Q7_FOR_EACH(segment, segments) {
    if (!get_guest_bytes(m, segment->address, segment->size, Q7_ACCESS_READ_WRITE))
      q7_report_fatal_error("%s: the %u bytes at 0x%08x lie outside the Q7's memory; a stripped "
                            "program needs its --core=FILE",
                            m->program->object->name, segment->size, segment->address);
    memcpy(m->memory + segment->address, segment->bytes, segment->file_size);
  }
}

bool is_guest_address(const machine *m, const void *pointer) {
  return (uintptr_t)pointer - (uintptr_t)m->memory < RESERVED_BYTES;
}

bool is_ram(const machine *m, uint32_t address) {
  return m->pages[address / Q7_PAGE_BYTES] & IS_RAM;
}

void *get_guest_bytes(const machine *m, uint32_t address, uint32_t size, unsigned access) {
  uint64_t last = (uint64_t)address + size - 1;
  for (uint64_t page = address / Q7_PAGE_BYTES; size && page <= last / Q7_PAGE_BYTES; page++)
    if (page == PAGE_COUNT || (m->pages[page] & access) != access)
      return NULL;
  return m->memory + address;
}

const char *get_guest_string(const machine *m, uint32_t address) {
  for (uint32_t end = address; get_guest_bytes(m, end, 1, Q7_ACCESS_READ); end++)
    if (!m->memory[end])
      return (const char *)m->memory + address;
  return NULL;
}

bool protect_pages(machine *m, uint32_t address, uint32_t size, unsigned access) {
  return (address | size) % Q7_PAGE_BYTES == 0 && get_guest_bytes(m, address, size, IS_RAM) &&
         (access == Q7_ACCESS_NONE || access == Q7_ACCESS_READ || access == Q7_ACCESS_READ_WRITE) &&
         set_access(m, address, size, access);
}
