/* The single-threaded run-time system. No interrupt is ever raised, so code between these calls is
   already a critical section; they are compiler barriers. */
#ifndef _XTENSA_XTRUNTIME_H
#define _XTENSA_XTRUNTIME_H

#include <stdint.h>
#include <xtensa/config/core.h>
#include <xtensa/config/system.h>

/* Returns the previous state, for xtos_restore_interrupts. */
__q7_inline uint32_t xtos_disable_interrupts(void) {
  __asm__ __volatile__("" ::: "memory");
  return 0;
}

__q7_inline void xtos_restore_interrupts(uint32_t __state) {
  __asm__ __volatile__("" ::: "memory");
}

#endif
