// Each planted race is reported once, with both lines, and nothing else is.
// RUN: %clang -O2 -g %s -lidma -o %t
// RUN: %sim %t 2>&1 | FileCheck %s --implicit-check-not=q7-sim:
// RUN: %sim --mem-model --mem-latency=0 %t 2>&1 | FileCheck %s --implicit-check-not=q7-sim:
#include <stdio.h>
#include <string.h>
#include <xtensa/idma.h>
#include <xtensa/tie/xt_ivpn.h>

IDMA_BUFFER_DEFINE(ring, 4, IDMA_64B_DESC);
uint8_t tile[1024] __attribute__((section(".dram0.data"), aligned(64))), frame[1024];
volatile uint8_t *const tile_bytes = tile, *const frame_bytes = frame;
volatile int sink, byte_count = 100;
xb_vec2Nx8U vector_sink;
xb_vecNx16 gathered;

#define CASE(name) __attribute__((noinline)) static void name(void)

CASE(read_destination) {
  idma_copy_desc(tile, frame, 100, 0);
  for (int i = 0; i < 100; i++)
    sink = tile_bytes[i];
  // CHECK: q7-sim: warning: DMA race: {{.*}}races.c:[[@LINE-1]] (read_destination) reads 1 byte(s) at {{.*}}, in the destination of the transfer scheduled at {{.*}}races.c:[[@LINE-3]] (read_destination)
}

CASE(write_source_after_delay) {
  idma_copy_desc(tile, frame, 100, 0);
  for (int i = 0; i < 1000; i++)
    sink = frame_bytes[i];
  frame_bytes[99] = 1;
  // CHECK: q7-sim: {{.*}}races.c:[[@LINE-1]] {{.*}} writes 1 byte(s) {{.*}} source {{.*}}races.c:[[@LINE-4]]
}

CASE(access_between_rows) {
  void *destination = tile + 500, *source = frame;
  idma_add_3d_desc64(ring, &destination, &source, 0, 10, 3, 2, 10, -20, 30, 100);
  idma_schedule_desc(1);
  for (int i = 0; i < 1024; i++)
    if (i < 460 || i >= 610 || (i - 460) % 100 >= 50 || (i - 460) % 20 >= 10)
      tile_bytes[i] = 0;
  tile_bytes[569] = 0;
  // CHECK: q7-sim: {{.*}}races.c:[[@LINE-1]] {{.*}} writes {{.*}} destination {{.*}}races.c:[[@LINE-5]]
}

CASE(load_stream) {
  idma_copy_desc(tile + 75, frame, 10, 0);
  const xb_vec2Nx8U *pointer = (const xb_vec2Nx8U *)(tile + 11);
  valign alignment = IVP_LA2NX8U_PP(pointer);
  IVP_LA2NX8U_IP(vector_sink, alignment, pointer);
  XT_MEMW();
  IVP_LAV2NX8U_XP(vector_sink, alignment, pointer, 5);
  // CHECK: q7-sim: {{.*}}races.c:[[@LINE-1]] {{.*}} reads 5 byte(s) {{.*}}races.c:[[@LINE-6]]
}

CASE(gather_and_scatter) {
  idma_copy_desc(tile + 8, frame, 2, 0);
  gathered = IVP_GATHERNX16((const short *)tile, IVP_SEQNX16() * 4);
  // CHECK: q7-sim: {{.*}}races.c:[[@LINE-1]] {{.*}} reads 2 byte(s) {{.*}}races.c:[[@LINE-2]]
  XT_MEMW();
  IVP_SCATTERNX16(gathered, (short *)tile, IVP_SEQNX16() * 2);
  // CHECK: q7-sim: {{.*}}races.c:[[@LINE-1]] {{.*}} writes 2 byte(s) {{.*}}races.c:[[@LINE-5]]
}

CASE(wait_for_first_only) {
  int first = idma_copy_desc(tile, frame, 16, 0);
  while (!idma_desc_done(first))
    ;
  idma_copy_desc(tile + 100, frame, 900, 0);
  /* A vectorized loop that ends in the line where the second destination begins. */
  for (int i = 0, count = byte_count; i < count; i++)
    tile[i] += 3;
  sink = tile_bytes[100];
  // CHECK: q7-sim: {{.*}}races.c:[[@LINE-1]] {{.*}} reads {{.*}}races.c:[[@LINE-5]]
}

CASE(write_in_library) {
  idma_copy_desc(frame, tile, 512, 0);
  memset(tile, 0, byte_count);
  // CHECK: q7-sim: warning: DMA race: memset{{.*}} source {{.*}}races.c:[[@LINE-2]]
  // CHECK: in write_in_library{{.*}}races.c:[[@LINE-2]]
}

CASE(copy_from_unmapped_memory) {
  idma_copy_2d_desc(tile, tile + 512, 16, 0, 2, 0x10000, 16);
  // CHECK: q7-sim: warning: the DMA transfer {{.*}}races.c:[[@LINE-1]] {{.*}} failed: the source is not all in readable memory
}

int main(void) {
  void (*const cases[])(void) = {read_destination, write_source_after_delay, access_between_rows,
                                 load_stream, gather_and_scatter, wait_for_first_only,
                                 write_in_library, copy_from_unmapped_memory};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    idma_init(0, MAX_BLOCK_16, 32, TICK_CYCLES_1, 0, NULL);
    idma_init_loop(ring, IDMA_64B_DESC, 4, NULL, NULL);
    cases[i]();
    IDMA_HW_WAIT_ALL();
    memset(tile, 0, sizeof tile);
  }
  idma_init(0, MAX_BLOCK_16, 32, TICK_CYCLES_1, 0, NULL);
  idma_init_loop(ring, IDMA_64B_DESC, 4, NULL, NULL);
  idma_pause();
  idma_copy_desc(tile, frame, 16, 0);
  idma_init(0, MAX_BLOCK_16, 32, TICK_CYCLES_1, 0, NULL);
  // CHECK: q7-sim: warning: resetting the DMA channel discards 1 unfinished transfer(s)
}
