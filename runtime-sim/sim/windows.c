#include "runtime-sim/sim/windows.h"

#include "runtime-sim/sim/access.h"
#include "runtime-sim/sim/memory.h"

#include <assert.h>
#include <string.h>

/* The return address of each spilled frame, by call depth: its a0 may hold a variable. */
enum { SPILLED_LINK_RING = 1 << 16 };
static struct {
  uint32_t stack_pointer, link;
} spilled_links[SPILLED_LINK_RING];

void read_spilled_frame(frame *result, const void *spill_area, unsigned depth) {
  memcpy(result->registers, spill_area, SPILL_BYTES);
  const __auto_type recorded = &spilled_links[depth % SPILLED_LINK_RING];
  result->link =
      recorded->stack_pointer == result->registers[1] ? recorded->link : result->registers[0];
}

static void *access_spill_area(machine *m, step *op, uint32_t stack_pointer, bool is_store) {
  begin_access(m, op, stack_pointer - SPILL_BYTES, SPILL_BYTES, sizeof(uint32_t));
  if (m->observes_accesses)
    observe_range(m, op, is_store);
  return m->memory + op->address;
}

static frame *get_caller_frame(machine *m, unsigned up) {
  return &m->callers[(m->depth - up) % FRAME_RING];
}

static void spill_oldest_frame(machine *m, step *op) {
  assert(m->live_callers > 0);
  unsigned up = m->live_callers;
  const uint32_t *callee = up == 1 ? m->registers.ar : get_caller_frame(m, up - 1)->registers;
  const frame *oldest = get_caller_frame(m, up);
  memcpy(access_spill_area(m, op, callee[1], true), oldest->registers, SPILL_BYTES);
  spilled_links[(m->depth - up) % SPILLED_LINK_RING] =
      (__typeof__(*spilled_links)){oldest->registers[1], oldest->link};
  m->live_callers--;
}

/* The limit is the end of the program, or of the local stack. A stack below it has none. */
static void check_stack(machine *m, step *op, uint32_t before, uint32_t after) {
  uint32_t limit = (before < Q7_SYSTEM_RAM ? m->local_stack_limit : m->image_end) + SPILL_BYTES;
  if (before >= limit && after < limit) {
    m->current = op;
    raise_fault(m, STATUS_OF(SIGSEGV), "stack overflow: a1 would be 0x%08x", after);
  }
}

/* Word by word: the registers were just stored that way, and a wider load would wait for them. */
static void copy_window(uint32_t *to, const volatile uint32_t *from) {
  for (unsigned i = 0; i < Q7_WINDOW_REGISTERS; i++)
    to[i] = from[i];
}

q7_events enter_window(machine *m, step *op) {
  uint32_t *ar = m->registers.ar, stack_pointer = R(0) - IMM(1);
  check_stack(m, op, R(0), stack_pointer);
  bool overflows = m->live_callers == MAX_LIVE_CALLERS;
  if (overflows)
    spill_oldest_frame(m, op);
  copy_window(get_caller_frame(m, 0)->registers, ar);
  get_caller_frame(m, 0)->link = m->link;
  m->depth++;
  m->live_callers++;
  copy_window(ar, ar + Q7_WINDOW_REGISTERS);
  m->link = ar[0];
  R(0) = stack_pointer;
  return overflows * Q7_WINDOW_MOVED;
}

q7_events leave_window(machine *m, step *op) {
  uint32_t *ar = m->registers.ar;
  frame *resumed = get_caller_frame(m, 1);
  bool underflows = !m->live_callers;
  if (underflows) {
    read_spilled_frame(resumed, access_spill_area(m, op, ar[1], false), m->depth - 1);
  } else {
    m->live_callers--;
  }
  copy_window(ar + Q7_WINDOW_REGISTERS, ar);
  copy_window(ar, resumed->registers);
  m->link = resumed->link;
  m->depth--;
  return underflows * Q7_WINDOW_MOVED;
}

q7_events spill_windows(machine *m, step *op) {
  q7_events events = m->live_callers * Q7_WINDOW_MOVED;
  while (m->live_callers)
    spill_oldest_frame(m, op);
  return events;
}

void move_stack_pointer(machine *m, step *op) {
  uint32_t *stack_pointer = &m->registers.ar[1];
  if (&R(0) == stack_pointer && !m->live_callers) {
    uint8_t spilled[SPILL_BYTES];
    memcpy(spilled, access_spill_area(m, op, *stack_pointer, false), SPILL_BYTES);
    memcpy(access_spill_area(m, op, R(1), true), spilled, SPILL_BYTES);
  }
  R(0) = R(1);
}
