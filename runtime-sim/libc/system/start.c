/* From crt0.S to main, and the end of a program. */
#include "runtime-sim/libc/system/simcall.h"
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv, char **environment);
void __libc_init_array(void);
void __libc_fini_array(void);

void *__dso_handle;

_Noreturn void __q7_start(void) {
  char **argv = __builtin_alloca(__q7_simcall(Q7_SIMCALL_ARGV_SIZE, 0, 0, 0));
  __q7_simcall(Q7_SIMCALL_ARGV, (intptr_t)argv, 0, 0);
  int argc = __q7_simcall(Q7_SIMCALL_ARGC, 0, 0, 0);
  atexit(__libc_fini_array);
  __libc_init_array();
  exit(main(argc, argv, environ));
}

__attribute__((weak)) void _exit(int status) {
  for (;;)
    __q7_simcall(Q7_SIMCALL_EXIT, status, 0, 0);
}
