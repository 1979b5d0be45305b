#include "runtime-sim/sim/frames.h"

#include "runtime-sim/sim/memory.h"
#include "runtime-sim/sim/translate.h"
#include "runtime-sim/sim/windows.h"

#include <string.h>

/* The call that has been run and returns to this address, or Q7_NO_OPCODE. */
static q7_opcode find_call_before(uint32_t address) {
  const site *call = find_site(address - CALL_BYTES);
  return call && call->length && q7_instructions[call->bundle.ops[0].opcode].is_call
             ? call->bundle.ops[0].opcode
             : Q7_NO_OPCODE;
}

static bool is_windowed(q7_opcode call) { return call == Q7_OP_CALL8 || call == Q7_OP_CALLX8; }

static bool is_entry(const site *here) {
  return here && here->length && here->bundle.ops[0].opcode == Q7_OP_ENTRY;
}

static uint32_t find_shared_window_link(const machine *m, const site *here) {
  const uint32_t *ar = m->registers.ar;
  bool has_windowed_link = is_windowed(find_call_before(ar[8]));
  if (has_windowed_link && (!here->length || is_entry(here)))
    return ar[8];

  /* Without windows, only a function that has called no other still knows its caller. */
  const q7_label *function = q7_find_function(m->program, here->pc);
  q7_opcode call = find_call_before(ar[0]);
  if (call != Q7_NO_OPCODE && !is_windowed(call))
    return q7_find_function(m->program, ar[0] - CALL_BYTES) != function ? ar[0] : 0;

  /* setjmp is called with call8, but has no entry instruction. */
  return has_windowed_link && function && !is_entry(find_site(function->address)) &&
                 ar[8] != m->link && q7_find_function(m->program, ar[8] - CALL_BYTES) != function
             ? ar[8]
             : 0;
}

call_frame get_innermost_frame(const machine *m, const site *here) {
  uint32_t link = find_shared_window_link(m, here);
  call_frame innermost = {.pc = here->pc,
                          .depth = m->depth + (link != 0),
                          .window.link = m->link,
                          .shared_window_link = link};
  memcpy(innermost.window.registers, m->registers.ar, SPILL_BYTES);
  return innermost;
}

bool move_to_caller(const machine *m, call_frame *current) {
  current->depth--;
  if (current->shared_window_link) {
    current->pc = current->shared_window_link;
    current->shared_window_link = 0;
    return true;
  }
  frame *window = &current->window;
  if (!is_windowed(find_call_before(window->link)))
    return false;
  current->pc = window->link;
  unsigned depth = m->depth - ++current->window_index;
  const void *spilled =
      get_guest_bytes(m, window->registers[1] - SPILL_BYTES, SPILL_BYTES, Q7_ACCESS_READ);
  if (current->window_index <= m->live_callers)
    *window = m->callers[depth % FRAME_RING];
  else if (spilled)
    read_spilled_frame(window, spilled, depth);
  else
    *window = (frame){0};
  return true;
}
