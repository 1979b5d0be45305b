// The allocator, the memory-map symbols, and the macros and types that Vision programs expect.
// RUN: %clang -O2 -Wall -Werror %s -lxmem -lhal -o %t && %sim %t
// RUN: %clang -O2 -x c++ %s -o %t && %sim %t
// RUN: %clang --host -O1 %s -o %t.host && %t.host
#include <assert.h>
#include <xtensa/tie/xt_misc.h>
static xb_f16 half = 1.5;
#include <xtensa/hal.h>
#include <xtensa/sim.h>
#include <xtensa/tie/xt_ivpn.h>
#include <xtensa/xmem_bank.h>
#include <xtensa/xtruntime.h>

static_assert(XTENSA_SWVERSION > XTENSA_SWVERSION_RI_2019_2, "");
static_assert(XTENSA_SWVERSION_RI_2019_2 > XTENSA_SWVERSION_RI_2019_1, "");
static_assert(XTENSA_SWVERSION_RI_2019_1 > XTENSA_SWVERSION_RG_2018_9, "");
static_assert(XCHAL_HAVE_IDMA && XCHAL_DATARAM0_HAVE_IDMA && XCHAL_IDMA_NUM_CHANNELS == 1, "");

extern char _memmap_seg_dram0_0_end[], _memmap_seg_dram0_0_max[], __stack[];
char first_bank[1000] __attribute__((section(".dram0.data")));
char second_bank[24] __attribute__((section(".dram1.data")));

__attribute__((noinline, section(".iram0.text"))) static int add_one(int value) {
  return value + 1;
}

static void check_system_calls(void) {
  first_bank[0] = 7;
  xthal_dcache_region_writeback_inv(first_bank, sizeof first_bank);
  assert(XCHAL_DCACHE_SIZE == 0 && add_one(first_bank[0]) == 8);
  assert(xt_iss_simcall(1000, 0, 0, 0, 0, 0) == -1);
#ifndef __Q7_HOST__
  volatile uintptr_t address = (uintptr_t)add_one;
  assert(address < XCHAL_DATARAM0_PADDR);
#endif
}

int main(void) {
  check_system_calls();
  float32_t single = half;
  assert(sizeof half == 2 && sizeof single == 4 && single == 1.5f);
  volatile uintptr_t free_start = (uintptr_t)_memmap_seg_dram0_0_end,
                     free_end = (uintptr_t)_memmap_seg_dram0_0_max;
#ifndef __Q7_HOST__
  assert(free_start == (uintptr_t)second_bank + 24 && free_start >= (uintptr_t)first_bank + 1000);
  assert(free_end == XCHAL_DATARAM0_PADDR + XCHAL_DATARAM0_SIZE);
  assert((uintptr_t)__stack - (uintptr_t)&free_start < 4096);
#endif

  uint32_t interrupt_state = xtos_disable_interrupts();
  xmem_bank_status_t status;
  char *first = (char *)xmem_bank_alloc(0, 30001, 64, &status),
       *second = (char *)xmem_bank_alloc(0, 30000, 128, NULL);
  xtos_restore_interrupts(interrupt_state);
  assert(status == XMEM_BANK_OK && (uintptr_t)first % 64 == 0 && (uintptr_t)second % 128 == 0);
  assert((uintptr_t)first >= free_start && second >= first + 30001);
  assert((uintptr_t)second + 30000 <= free_end);
  assert(!xmem_bank_alloc(0, 30000, 4, &status) && status == XMEM_BANK_ERR_ALLOC_FAILED);
  assert(!xmem_bank_alloc(0, SIZE_MAX, 4, NULL) && !xmem_bank_alloc(0, 1, 3, NULL));
  assert(!xmem_bank_alloc(1, 1, 4, NULL) && !xmem_bank_alloc(2, 1, 4, &status) &&
         status == XMEM_BANK_ERR_INVALID_ARGS);
  assert(xmem_bank_free(-1, first) == XMEM_BANK_OK && xmem_bank_free(0, first) != XMEM_BANK_OK);
  assert(xmem_bank_alloc(0, 30000, 64, NULL) == first);
}
