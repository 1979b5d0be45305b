/* The scalar instructions of <xtensa/tie/xt_core.h> that C cannot express. */
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

#define FENCE(name)                                                                                \
  void q7_host_##name(void) { atomic_thread_fence(memory_order_seq_cst); }
FENCE(MEMW)
FENCE(EXTW)
FENCE(ISYNC)
FENCE(RSYNC)
FENCE(ESYNC)
FENCE(DSYNC)
FENCE(NOP)

uint32_t q7_host_RSR_PRID(void) { return 0; }

/* There are no cycles here, so it counts nanoseconds. */
static uint32_t count_origin;

uint32_t q7_host_RSR_CCOUNT(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec - count_origin;
}

void q7_host_WSR_CCOUNT(uint32_t count) { count_origin += q7_host_RSR_CCOUNT() - count; }
