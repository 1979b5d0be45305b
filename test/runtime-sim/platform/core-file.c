// The headers, the linker, the libraries and the simulator agree on a core file's parameters.
// RUN: rm -rf %t && mkdir %t && cd %t && cp %root/examples/two-banks.q7core core
// RUN: %clang --core=core -O2 -g %s -lidma -o program
// RUN: %sim --stats=- --timeline=timeline program 2>&1 | FileCheck %s --implicit-check-not=q7-sim:
// RUN: grep '"DMA out".*"tid":3' timeline
// RUN: %clang --core=core --host -O1 %s -lidma -lhal -o host && ./host

// RUN: %clang --core=core -O2 %s -lidma -s -o stripped && %sim --core=core stripped
// RUN: not %sim stripped 2>&1 | grep "a stripped program needs its --core=FILE"
// RUN: printf '\357\273\277SYSTEM_RAM_WIDTH\t= 0x10 # bytes\r\n\r\n' > narrow
// RUN: %sim --core=narrow --mem-latency=0 --stats=- program 2>&1 | grep '"busy_cycles": 18750'
// RUN: echo "dma_channels = 4" > other
// RUN: not %sim --core=other program 2>&1 | grep "dma_channels is 4, but program was linked for 2"
// RUN: echo "data_ram1_size = 8K" > small
// RUN: not %clang --core=small -DSKIP_SIZES %s -lidma 2>&1 | grep "overflows data RAM 0 (64 KiB)"

// RUN: printf '\ndma_channels = 5\n' > bad
// RUN: not %clang --core=bad %s 2>&1 | grep "bad:2: dma_channels must be from 1 to 4, not 5"
// RUN: echo "data_ram0_size = 1000K" > bad
// RUN: not %sim --core=bad program 2>&1 | grep "bad:1: data_ram0_size must be from"
// RUN: echo "data_ram1_size = 512K" > bad && not %clang --core=bad %s 2>&1 | grep "must total"
// RUN: echo "channels = 2" > bad && not %clang --core=bad %s 2>&1 | grep "unknown parameter"
// RUN: echo "dma_channels = two" > bad && not %clang --core=bad %s 2>&1 | grep "takes a number"
// RUN: echo "dma_channels 2" > bad && not %clang --core=bad %s 2>&1 | grep "expected NAME = NUMBER"
// RUN: not %clang --core=program %s 2>&1 | grep "a core file is UTF-8 text"
// RUN: not %clang --core=missing %s 2>&1 | grep "missing: No such file"
#define IDMA_USE_DRAM1
#include <assert.h>
#include <string.h>
#include <xtensa/idma.h>
#include <xtensa/xmem_bank.h>

#ifndef SKIP_SIZES
static_assert(XCHAL_NUM_DATARAM == 2 && XCHAL_IDMA_NUM_CHANNELS == 2, "");
static_assert(XCHAL_DATARAM0_SIZE == 131072 && XCHAL_DATARAM1_PADDR == 0xa0000, "");
static_assert(XCHAL_DATARAM1_SIZE == 131072 && XCHAL_DATARAM1_HAVE_IDMA, "");
#endif

enum { SIZE = 100000 };
char first_tile[SIZE] __attribute__((section(".dram0.data"), aligned(64)));
char input[SIZE] __attribute__((aligned(64))), output[SIZE] __attribute__((aligned(64)));
idma_buffer_t first_ring[IDMA_BUFFER_SIZE(1, IDMA_1D_DESC)] __attribute__((section(".dram0.data")));
IDMA_BUFFER_DEFINE(second_ring, 1, IDMA_1D_DESC);
extern char _memmap_seg_dram1_0_end[], _memmap_seg_dram1_0_max[];

int main(void) {
  char *second_tile = xmem_bank_alloc(1, SIZE, 64, NULL);
  assert(second_tile && !xmem_bank_alloc(1, 32000, 4, NULL));
#ifndef __Q7_HOST__
  volatile uintptr_t address = (uintptr_t)second_ring;
  assert(address == XCHAL_DATARAM1_PADDR && (uintptr_t)&address > 0xc0000 - 8192);
  assert((uintptr_t)&address < 0xc0000 && !xmem_bank_alloc(1, 24000, 4, NULL));
  volatile uintptr_t free_start = (uintptr_t)_memmap_seg_dram1_0_end, free_end = (uintptr_t)_memmap_seg_dram1_0_max;
  assert(free_start == address + sizeof second_ring && free_end == 0xc0000 - 8192);
#endif
  for (int channel = 0; channel < 3; channel++)
    assert(idma_init(channel, 0, MAX_BLOCK_16, 8, TICK_CYCLES_1, 0, NULL) ==
           (channel < 2 ? IDMA_OK : IDMA_ERR_BAD_CHAN));
  idma_init_loop(0, first_ring, IDMA_1D_DESC, 1, NULL, NULL);
  idma_init_loop(1, second_ring, IDMA_1D_DESC, 1, NULL, NULL);
  for (int i = 0; i < SIZE; i++)
    input[i] = i % 251;

  idma_copy_desc(0, first_tile, input, SIZE, 0);
  IDMA_HW_WAIT_ALL(0);
  idma_copy_desc(0, second_tile, first_tile, SIZE, 0);
  IDMA_HW_WAIT_ALL(0);
  idma_copy_desc(1, output, second_tile, SIZE, 0);
  IDMA_HW_WAIT_ALL(0);
  (void)*(volatile char *)output;
  // CHECK: q7-sim: warning: DMA race: {{.*}}core-file.c:[[@LINE-1]] {{.*}}core-file.c:[[@LINE-3]]
  IDMA_HW_WAIT_ALL(1);
  // Three transfers of 100000 / 32 beats, of which two pay the latency of 100.
  // CHECK: "busy_cycles": 9575,
  return memcmp(input, output, SIZE) != 0;
}
