/* Special registers, windows and traps. */
#include "runtime-sim/sim/dma.h"
#include "runtime-sim/sim/fault.h"
#include "runtime-sim/sim/handlers.h"
#include "runtime-sim/sim/semihosting.h"
#include "runtime-sim/sim/translate.h"
#include "runtime-sim/sim/windows.h"

static uint32_t pack_flags(const machine *m) {
  uint32_t bits = 0;
  for (unsigned n = 0; n < q7_files[Q7_FILE_BR].count; n++)
    bits |= m->registers.br[n] << n;
  return bits;
}

static void unpack_flags(machine *m, uint32_t bits) {
  for (unsigned n = 0; n < q7_files[Q7_FILE_BR].count; n++)
    m->registers.br[n] = bits >> n & 1;
}

static _Noreturn void raise_trap(machine *m, step *op, int signal, const char *what) {
  m->current = op;
  raise_fault(m, STATUS_OF(signal), "%s", what);
}

/* `write` takes the new value from `value`. */
#define SPECIAL(OP, name, read, write)                                                             \
  OP(RSR_##name, R(0) = read)                                                                      \
  OP(WSR_##name, uint32_t value = R(0); write)                                                     \
  OP(XSR_##name, uint32_t value = R(0); R(0) = read; write)
#define PLAIN(OP, name, field) SPECIAL(OP, name, m->field, m->field = value)

#define OPERATIONS(OP)                                                                             \
  PLAIN(OP, LBEG, lbeg)                                                                            \
  PLAIN(OP, LCOUNT, lcount)                                                                        \
  PLAIN(OP, PREFCTL, prefctl)                                                                      \
  PLAIN(OP, WB, wb)                                                                                \
  PLAIN(OP, ATOMCTL, atomctl)                                                                      \
  PLAIN(OP, CPENABLE, cpenable)                                                                    \
  PLAIN(OP, MS, ms)                                                                                \
  PLAIN(OP, PS, ps)                                                                                \
  SPECIAL(OP, LEND, m->lend, end_blocks_at(m->lend = value))                                       \
  SPECIAL(OP, SAR, m->sar, m->sar = value & 63)                                                    \
  SPECIAL(OP, BR, pack_flags(m), unpack_flags(m, value))                                           \
  SPECIAL(OP, CCOUNT, m->clock.cycles + m->ccount_bias, m->ccount_bias = value - m->clock.cycles)  \
  OP(WSR_MMID, m->mmid = R(0))                                                                     \
  OP(RSR_PRID, R(0) = 0)                                                                           \
  OP(RUR_THREADPTR, R(0) = m->threadptr)                                                           \
  OP(WUR_THREADPTR, m->threadptr = R(0))                                                           \
  OP(RER, R(0) = read_external_register(m, op, R(1)))                                              \
  OP(WER, write_external_register(m, op, R(1), R(0)))                                              \
  OP(ENTRY, m->events = enter_window(m, op))                                                       \
  OP(MOVSP, move_stack_pointer(m, op))                                                             \
  OP(SPILLW, m->events = spill_windows(m, op))                                                     \
  OP(TOSSW, m->live_callers = 0)                                                                   \
  OP(ISYNC, invalidate_changed_code(m))                                                            \
  OP(SIMCALL, handle_simcall(m, op))                                                               \
  OP(SYSCALL, raise_trap(m, op, SIGSYS, "system call, but there is no operating system"))          \
  OP(HALT, raise_trap(m, op, SIGTRAP, "halted"))                                                   \
  OP(HALT_N, raise_trap(m, op, SIGTRAP, "halted"))                                                 \
  OP(BREAK, raise_trap(m, op, SIGTRAP, "breakpoint"))                                              \
  OP(BREAK_N, raise_trap(m, op, SIGTRAP, "breakpoint"))                                            \
  OP(ILL, raise_trap(m, op, SIGILL, "illegal instruction"))                                        \
  OP(ILL_N, raise_trap(m, op, SIGILL, "illegal instruction"))

OPERATIONS(DEFINE_HANDLER)
handler_table system_handlers = {OPERATIONS(LIST_HANDLER)};
