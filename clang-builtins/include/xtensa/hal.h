/* The parts of the hardware abstraction layer that kernels use. */
#ifndef _XTENSA_HAL_H
#define _XTENSA_HAL_H

#include <xtensa/config/core-isa.h>
#include <xtensa/tie/xt_core.h>

__q7_inline unsigned xthal_get_ccount(void) { return XT_RSR_CCOUNT(); }
__q7_inline void xthal_set_ccount(unsigned __count) { XT_WSR_CCOUNT(__count); }
__q7_inline unsigned xthal_get_prid(void) { return XT_RSR_PRID(); }
#define xthal_memcpy __builtin_memcpy

/* There is no data cache, so only the order of accesses is left to look after. */
#define __q7_define_cache_operation(name)                                                          \
  __q7_inline void xthal_dcache_all_##name(void) { XT_MEMW(); }                                    \
  __q7_inline void xthal_dcache_region_##name(const volatile void *__start, unsigned __bytes) {    \
    XT_MEMW();                                                                                     \
  }
__q7_define_cache_operation(invalidate);
__q7_define_cache_operation(writeback);
__q7_define_cache_operation(writeback_inv);

#endif
