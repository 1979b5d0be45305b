/* Loads and runs the overlay's code. LLVM's JIT links it, so that the host needs no linker. */
#include "lib/tools/overlay/import/import.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 2 }; /* of CPU time */

static void check_llvm_error(LLVMErrorRef error) {
  if (error)
    q7_report_fatal_error("cannot load xtensa_modules from the overlay: %s",
                          LLVMGetErrorMessage(error));
}

const xtensa_isa_internal *load_overlay(const char *object_path) {
  q7_bytes object = q7_read_file(object_path);
  LLVMOrcLLJITRef jit;
  LLVMOrcExecutorAddress address;
  LLVMInitializeNativeTarget();
  check_llvm_error(LLVMOrcCreateLLJIT(&jit, NULL));
  check_llvm_error(LLVMOrcLLJITAddObjectFile(
      jit, LLVMOrcLLJITGetMainJITDylib(jit),
      LLVMCreateMemoryBufferWithMemoryRange((char *)object.bytes, object.size, "overlay", false)));
  check_llvm_error(LLVMOrcLLJITLookup(jit, &address, "xtensa_modules"));
  return (const xtensa_isa_internal *)address;
}

void restart_timeout(void) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = TIMEOUT_SECONDS}, NULL);
}

void run_isolated(void (*body)(const void *), const void *argument) {
  pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0);
    body(argument);
    _exit(EXIT_SUCCESS);
  }
  int status;
  if (child < 0 || waitpid(child, &status, 0) < 0)
    q7_report_fatal_error("cannot run the overlay's code: %m");
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM)
    q7_report_fatal_error("the overlay's code did not return within %d seconds", TIMEOUT_SECONDS);
  if (WIFSIGNALED(status))
    q7_report_fatal_error("inconsistent overlay: running its code ended with the signal '%s'",
                          strsignal(WTERMSIG(status)));
  if (status)
    q7_exit_with_failure(); /* the child has reported the error */
}
