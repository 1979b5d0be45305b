/* Compiles the lane semantics for native memory. */
#include "runtime-sim/native/native.h"

#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/isa/constants.h"
#include "lib/semantics/semantics.h"

/* Present in a program built with -fsanitize=address. */
__attribute__((weak)) void __asan_loadN(uintptr_t address, size_t size);
__attribute__((weak)) void __asan_storeN(uintptr_t address, size_t size);

void q7_raise_host_fault(const q7_host_unit *unit, const char *reason) {
  fflush(NULL);
  fprintf(stderr, "error: %s: %s\n", unit->intrinsic->name, reason);
  abort();
}

__attribute__((noinline)) static inline void *
q7_access_memory(q7_context *context, q7_address address, uint32_t size, uint32_t alignment) {
  q7_host_unit *unit = (q7_host_unit *)context;
  if (address % alignment)
    q7_raise_host_fault(unit, "the address is not aligned");
  if (size && __asan_loadN)
    (q7_instructions[unit->intrinsic->opcode].may_store ? __asan_storeN : __asan_loadN)(address,
                                                                                        size);
  if (size)
    unit->readable_page = address / Q7_PAGE_BYTES;
  return (void *)address;
}

/* The host has no memory banks to count. */
static inline void q7_record_element(q7_context *context, q7_address address, uint32_t size) {
  (void)context, (void)address, (void)size;
}

/* A stream may look at a line beyond its data, and so into a page that is not there. */
__attribute__((noinline)) static inline const void *q7_read_line(q7_context *context,
                                                                 q7_address line) {
  q7_host_unit *unit = (q7_host_unit *)context;
  /* The kernel reads a new signal mask before it finds fault with the request. */
  static const q7_vector zeros;
  int saved_errno = errno;
  bool is_readable =
      line / Q7_PAGE_BYTES == unit->readable_page ||
      (line && syscall(SYS_rt_sigprocmask, -1, line, NULL, 8) < 0 && errno != EFAULT);
  errno = saved_errno;
  return is_readable ? (const void *)line : &zeros;
}

static void q7_warn_unestablished(q7_context *context, const char *what) {
  static bool has_warned;
  if (!has_warned)
    fprintf(stderr,
            "warning: %s relies on what is not established: %s; later cases are not reported\n",
            ((q7_host_unit *)context)->intrinsic->name, what);
  has_warned = true;
}

static void q7_reject_operation(q7_context *context, const char *reason) {
  q7_raise_host_fault((q7_host_unit *)context, reason);
}

typedef void q7_operation(q7_context *context, void *const operands[]);

/* The lane semantics need the host's default environment: nearest, with denormals. The program's
   own operators use the host's, so its rounding mode follows FCR and its flags are part of FSR. */
static void run_float_operation(q7_context *context, q7_operation *operation,
                                void *const operands[]) {
  /* In the order of q7_rounding, and of the bits of the flags. */
  static const int host_modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  static const int host_flags[] = {FE_INEXACT, FE_UNDERFLOW, FE_OVERFLOW, FE_DIVBYZERO, FE_INVALID};
  int raised = fetestexcept(FE_ALL_EXCEPT), old_mode = context->rounding;
  for (size_t bit = 0; bit < sizeof host_flags / sizeof *host_flags; bit++)
    if (raised & host_flags[bit])
      context->flags |= 1 << bit;

  fenv_t environment;
  fegetenv(&environment);
  fesetenv(FE_DFL_ENV);
  int old_flags = context->flags;
  operation(context, operands);
  fesetenv(&environment);

  for (size_t bit = 0; bit < sizeof host_flags / sizeof *host_flags; bit++)
    if ((old_flags & ~context->flags) >> bit & 1)
      feclearexcept(host_flags[bit]);
  if ((int)context->rounding != old_mode)
    fesetround(host_modes[context->rounding]);
}

void q7_run_host_operation(q7_host_unit *unit, void *const operands[]) {
#define ENTRY(name) [Q7_OP_##name] = q7_run_##name,
  static q7_operation *const operations[Q7_OPCODE_COUNT] = {Q7_LANE_OPERATIONS(ENTRY)};
  q7_opcode opcode = unit->intrinsic->opcode;
  if (q7_instructions[opcode].evidence == Q7_EVIDENCE_UNKNOWN)
    q7_raise_host_fault(unit, "the result of this operation is not established");
  unit->readable_page = UINTPTR_MAX;
  if (q7_operation_infos[opcode].uses_float_state)
    return run_float_operation(&unit->context, operations[opcode], operands);
  /* The host's compiler may use float instructions for integer work, such as vector shifts. */
  int old_flags = fetestexcept(FE_ALL_EXCEPT);
  operations[opcode](&unit->context, operands);
  int new_flags = fetestexcept(FE_ALL_EXCEPT) & ~old_flags;
  if (new_flags)
    feclearexcept(new_flags);
}
