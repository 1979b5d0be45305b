/* Register windows. A frame's spill area, the 32 bytes below its a1, takes its caller's a0..a7.
   Those that can spill or reload return the events for the timing model. */
#ifndef Q7_RUNTIME_SIM_SIM_WINDOWS_H
#define Q7_RUNTIME_SIM_SIM_WINDOWS_H

#include "runtime-sim/sim/machine.h"

q7_events enter_window(machine *m, step *entry);
q7_events leave_window(machine *m, step *op);
q7_events spill_windows(machine *m, step *op);
void move_stack_pointer(machine *m, step *movsp);

/* Fills the frame at this call depth from its spill area. */
void read_spilled_frame(frame *result, const void *spill_area, unsigned depth);

#endif
