#include "runtime-sim/sim/shadow.h"

#include "runtime-sim/sim/memory.h"

#include <string.h>
#include <sys/mman.h>

enum { WORD_BYTES = sizeof(uint32_t), WINDOW_RING = 1 << 16 };

machine twin;
pointer_shadow *pointer_shadows;
uint8_t *byte_differences;
register_shadow register_shadows[];

/* By address / 4. An entry applies while a byte of its word has a difference. */
static finding_id *word_poisons;

/* The a0 to a7 of each caller, by call depth. */
static struct {
  unsigned depth;
  register_shadow shadows[Q7_WINDOW_REGISTERS];
  uint32_t twin_values[Q7_WINDOW_REGISTERS];
} windows[WINDOW_RING];

static void *reserve_zeros(uint64_t size) {
  void *bytes =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (bytes == MAP_FAILED)
    q7_report_fatal_error("--check: cannot reserve %u GiB of address space: %m",
                          (unsigned)(size >> 30));
  return bytes;
}

void create_shadow_memory(const machine *m) {
  const uint64_t size = (1ULL << 32) + Q7_PAGE_BYTES;
  pointer_shadows = reserve_zeros(size / WORD_BYTES * sizeof *pointer_shadows);
  word_poisons = reserve_zeros(size / WORD_BYTES * sizeof *word_poisons);
  byte_differences = reserve_zeros(size);
  twin.memory = reserve_zeros(size);
  twin.has_warned = true;
  for (uint32_t address = Q7_DATA_RAM; address < q7_get_data_ram_end(&m->core); address++) {
    byte_differences[address] = choose_difference(address);
    word_poisons[address / WORD_BYTES] = UNINITIALIZED;
  }
  q7_segments segments = q7_read_segments(m->program);
  Q7_FOR_EACH(segment, segments) { clear_poison((byte_range){segment->address, segment->size}); }
}

#define FOR_EACH_LINE(line, range)                                                                 \
  for (uint64_t line = (range).address & -Q7_LINE_BYTES;                                           \
       line < (uint64_t)(range).address + (range).size; line += Q7_LINE_BYTES)

typedef uint8_t line_bytes __attribute__((vector_size(Q7_LINE_BYTES), aligned(1), may_alias));
typedef int32_t line_words __attribute__((vector_size(Q7_LINE_BYTES), aligned(1), may_alias));

/* All ones in the first `size` bytes. */
static const line_bytes *get_prefix_mask(uint32_t size) {
  static const uint8_t ones_then_zeros[2 * Q7_LINE_BYTES] = {[0 ... Q7_LINE_BYTES - 1] = UINT8_MAX};
  return (const line_bytes *)(ones_then_zeros + Q7_LINE_BYTES - size);
}

void poison_line_prefix(const machine *m, byte_range prefix, const uint8_t *values,
                        finding_id poison) {
  line_bytes *differences = (line_bytes *)(byte_differences + prefix.address),
             previous = *differences, mask = *get_prefix_mask(prefix.size),
             added =
                 (*(const line_bytes *)values ^ *(const line_bytes *)(m->memory + prefix.address)) &
                 mask;
  *differences = added | (previous & ~mask);
  line_words *poisons = (line_words *)&word_poisons[prefix.address / WORD_BYTES],
             keeps_poison = (line_words)added == (line_words)(previous & mask);
  *poisons = (*poisons & keeps_poison) | ((int32_t)poison & ~keeps_poison);
}

void clear_line_poison(byte_range range) {
  uint32_t offset = range.address % Q7_LINE_BYTES, line = range.address - offset;
  /* Reading first keeps untouched pages of the shadow unallocated. */
  if (!is_vector_clean(line))
    *(line_bytes *)(byte_differences + line) &=
        *get_prefix_mask(offset) | ~*get_prefix_mask(offset + range.size);
}

/* The part of the range in that line. */
static byte_range clip_to_line(byte_range range, uint64_t line) {
  uint64_t start = __builtin_elementwise_max(line, (uint64_t)range.address),
           end = __builtin_elementwise_min(line + Q7_LINE_BYTES,
                                           (uint64_t)range.address + range.size);
  return (byte_range){start, end - start};
}

finding_id find_poison(byte_range range) {
  FOR_EACH_LINE(line, range) {
    if (line > UINT32_MAX || is_vector_clean(line))
      continue;
    byte_range part = clip_to_line(range, line);
    for (uint32_t i = 0; i < part.size; i++)
      if (byte_differences[part.address + i])
        return word_poisons[(part.address + i) / WORD_BYTES];
  }
  return 0;
}

void clear_poison(byte_range range) {
  if (byte_differences)
    FOR_EACH_LINE(line, range) { clear_line_poison(clip_to_line(range, line)); }
}

void copy_lines_to_twin(const machine *m, byte_range range) {
  FOR_EACH_LINE(line, range) {
    twin.pages[line / Q7_PAGE_BYTES] = m->pages[line / Q7_PAGE_BYTES];
    const uint32_t *words = get_guest_bytes(m, line, Q7_LINE_BYTES, Q7_ACCESS_READ);
    for (unsigned i = 0; words && i < Q7_LINE_BYTES / WORD_BYTES; i++)
      ((uint32_t *)(twin.memory + line))[i] = words[i] ^ get_word_difference(line + i * WORD_BYTES);
  }
}

void copy_lines_from_twin(const machine *m, byte_range range, byte_range stored,
                          finding_id poison) {
  FOR_EACH_LINE(line, range) {
    const uint32_t *words = get_guest_bytes(m, line, Q7_LINE_BYTES, Q7_ACCESS_READ);
    for (unsigned i = 0; words && i < Q7_LINE_BYTES / WORD_BYTES; i++) {
      uint32_t *previous = (uint32_t *)(byte_differences + line) + i;
      uint32_t difference = words[i] ^ ((const uint32_t *)(twin.memory + line))[i];
      uint32_t address = line + i * WORD_BYTES;
      bool is_stored =
          address + WORD_BYTES > stored.address && address < stored.address + stored.size;
      if (poison && difference & (is_stored ? UINT32_MAX : ~*previous))
        word_poisons[address / WORD_BYTES] = poison;
      *previous = poison ? difference : difference & *previous;
    }
  }
}

void enter_shadow_window(const machine *m) {
  __auto_type caller = &windows[m->depth % WINDOW_RING];
  caller->depth = m->depth;
  memcpy(caller->shadows, register_shadows, sizeof caller->shadows);
  memcpy(caller->twin_values, twin.registers.ar, SPILL_BYTES);
  memcpy(register_shadows, register_shadows + Q7_WINDOW_REGISTERS, sizeof caller->shadows);
  memcpy(twin.registers.ar, twin.registers.ar + Q7_WINDOW_REGISTERS, SPILL_BYTES);
  register_shadows[0] = (register_shadow){0};
  register_shadows[1] = caller->shadows[1];
  twin.registers.ar[1] = caller->twin_values[1];
}

void leave_shadow_window(const machine *m) {
  const __auto_type caller = &windows[(m->depth - 1) % WINDOW_RING];
  memcpy(register_shadows + Q7_WINDOW_REGISTERS, register_shadows, sizeof caller->shadows);
  memcpy(twin.registers.ar + Q7_WINDOW_REGISTERS, twin.registers.ar, SPILL_BYTES);
  memcpy(register_shadows, caller->shadows, sizeof caller->shadows);
  memcpy(twin.registers.ar, caller->twin_values, SPILL_BYTES);
  if (caller->depth != m->depth - 1)
    memset(register_shadows, 0, sizeof caller->shadows);
}
