/* newlib's system calls for memory, signals and time. They are weak, as those of files.c are. */
#include "runtime-sim/libc/system/simcall.h"
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

enum { STACK_RESERVE = 64 << 20, MICROSECONDS = 1000000, NANOSECONDS = 1000000000 };

extern char _end[];
static char *heap_end = _end;

/* The model has no clock rate, so a cycle counts as a nanosecond. */
static uint64_t get_elapsed_nanoseconds(void) {
  uint64_t cycles;
  __q7_simcall(Q7_SIMCALL_CYCLES, (intptr_t)&cycles, 0, 0);
  return cycles;
}

#pragma clang attribute push(__attribute__((weak)), apply_to = function)

void *_sbrk(ptrdiff_t growth) {
  char *old_end = heap_end;
  intptr_t stack = (intptr_t)__builtin_frame_address(0);
  if (growth > (stack < Q7_SYSTEM_RAM ? Q7_STACK_TOP : stack) - STACK_RESERVE - (intptr_t)old_end)
    return (void *)-1;
  heap_end += growth;
  return old_end;
}

int _getpid(void) { return 1; }

int _kill(int, int signal) { return signal ? __q7_simcall(Q7_SIMCALL_ABORT, signal, 0, 0) : 0; }

clock_t _times(struct tms *result) {
  *result = (struct tms){.tms_utime = get_elapsed_nanoseconds() / (NANOSECONDS / CLOCKS_PER_SEC)};
  return result->tms_utime;
}

int _gettimeofday(struct timeval *result, void *) {
  uint32_t now[2];
  __q7_simcall(Q7_SIMCALL_TIME, (intptr_t)now, 0, 0);
  if (result)
    *result = (struct timeval){now[0], now[1]};
  return 0;
}

int clock_gettime(clockid_t clock, struct timespec *result) {
  if (clock == CLOCK_REALTIME) {
    struct timeval now;
    _gettimeofday(&now, NULL);
    *result = (struct timespec){now.tv_sec, now.tv_usec * (NANOSECONDS / MICROSECONDS)};
  } else {
    uint64_t now = get_elapsed_nanoseconds();
    *result = (struct timespec){now / NANOSECONDS, now % NANOSECONDS};
  }
  return 0;
}

int timespec_get(struct timespec *result, int base) {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, result) == 0 ? base : 0;
}

#pragma clang attribute pop
