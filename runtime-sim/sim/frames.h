/* Unwinds the call stack, for backtraces and for the debugger. */
#ifndef Q7_RUNTIME_SIM_SIM_FRAMES_H
#define Q7_RUNTIME_SIM_SIM_FRAMES_H

#include "runtime-sim/sim/machine.h"

enum { CALL_BYTES = 3 };

typedef struct {
  uint32_t pc;    /* for a caller, the return address */
  unsigned depth; /* counted from the outermost frame */
  frame window;
  unsigned window_index; /* 0 for the current window, 1 for its caller's */
  /* The return address of a function that runs in its caller's window, or 0. */
  uint32_t shared_window_link;
} call_frame;

call_frame get_innermost_frame(const machine *m, const site *here);

/* Returns false at the outermost frame. */
bool move_to_caller(const machine *m, call_frame *current);

#endif
