/* The run-time library of `q7-clang --host`: the simulator's lane semantics on native memory. */
#ifndef Q7_RUNTIME_SIM_NATIVE_NATIVE_H
#define Q7_RUNTIME_SIM_NATIVE_NATIVE_H

#define Q7_NATIVE_MEMORY
#include "lib/isa/intrinsics.h"
#include "lib/semantics/state.h"

/* The context comes first, so that the semantics' pointer to it is one to the whole. */
typedef struct {
  q7_context context;
  const q7_intrinsic *intrinsic;
  uintptr_t readable_page; /* one that this operation has accessed */
} q7_host_unit;

/* Operands are as lib/semantics/semantics.h lays them out. */
void q7_run_host_operation(q7_host_unit *unit, void *const operands[]);

/* Stops as the simulator does, but where a debugger shows the caller. */
_Noreturn void q7_raise_host_fault(const q7_host_unit *unit, const char *reason);

#endif
