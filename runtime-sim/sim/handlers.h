/* The handlers, by opcode. A table has NULL for the opcodes that are another's. */
#ifndef Q7_RUNTIME_SIM_SIM_HANDLERS_H
#define Q7_RUNTIME_SIM_SIM_HANDLERS_H

#include "runtime-sim/sim/machine.h"

typedef handler *const handler_table[Q7_OPCODE_COUNT];

/* These three list one form of an instruction; its narrow, wide and early forms share the handler.
 */
extern handler_table scalar_handlers;
extern handler_table control_handlers; /* end a block and enter the next */
extern handler_table system_handlers;  /* run in a block of their own, with the clock up to date */

/* The same handlers, built for three levels of x86-64. */
extern handler_table vector_handlers_v1, vector_handlers_v3, vector_handlers_v4;

/* A handler that runs both steps, or NULL. */
handler *find_fused_handler(handler *first, handler *second);

/* The condition of a conditional branch or of its opposite; -1 for any other step. */
int evaluate_branch_condition(machine *m, const step *op);

/* Ends a block that has no branch. */
HANDLER(run_fall_through);

/* A family lists its operations as OP(opcode, statements), and expands the list with both. */
#define DEFINE_HANDLER(name, ...)                                                                  \
  static HANDLER(run_##name) {                                                                     \
    __VA_ARGS__;                                                                                   \
    GO_TO(op + 1);                                                                                 \
  }
#define LIST_HANDLER(name, ...) [Q7_OP_##name] = run_##name,

#endif
