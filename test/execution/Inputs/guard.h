/* Makes a page fault on the simulator. The host only computes the expected results. */
#if defined(__XTENSA__) && !defined(__Q7_HOST__)
#include "runtime-sim/libc/system/simcall.h"
#include <stdlib.h>

static inline void protect_page(void *page) {
  if (__q7_simcall(Q7_SIMCALL_PROTECT, (intptr_t)page, Q7_PAGE_BYTES, Q7_ACCESS_NONE))
    abort();
}
#else
static inline void protect_page(void *page) { (void)page; }
#endif
