/* Reports of what went wrong, each with its location in the program. */
#ifndef Q7_RUNTIME_SIM_SIM_FAULT_H
#define Q7_RUNTIME_SIM_SIM_FAULT_H

#include "runtime-sim/sim/machine.h"

#include <signal.h>

/* A fault gives the status that a shell shows for the same fault on the host. */
#define STATUS_OF(signal) (128 + (signal))
enum { STATUS_OUT_OF_CYCLES = 124 }; /* as timeout(1) */

enum { MAX_FRAMES = 32, ANY_SLOT = -1 };

/* A location in the program, with its callers. */
typedef struct {
  const site *site;
  int slot; /* of the operation in the bundle */
  unsigned call_count;
  uint32_t calls[MAX_FRAMES];
} backtrace;

backtrace capture_backtrace(const machine *m, const site *here, int slot);

/* `severity` is "error", "warning" or "note". */
void print_report(const machine *m, const char *severity, const char *message,
                  const backtrace *location);

/* These describe m->current. */
__attribute__((cold, format(printf, 3, 4))) _Noreturn void raise_fault(machine *m, int status,
                                                                       const char *format, ...);
__attribute__((cold)) _Noreturn void raise_alignment_fault(machine *m, unsigned alignment);
__attribute__((cold)) _Noreturn void raise_unmapped_fault(machine *m, uint32_t address);
__attribute__((cold, format(printf, 2, 3))) void report_warning(machine *m, const char *format,
                                                                ...);

#endif
