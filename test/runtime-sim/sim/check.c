// --check reports each kind of bug at its line, and nothing once the bugs are corrected.
// RUN: %clang -O0 -g -DBUG=1 %s -o %t && not %sim --check %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %clang -O2 -g -DBUG=1 %s -o %t && not %sim --check %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %clang -O0 -g -DBUG=0 %s -o %t && %sim --check %t 2>&1 | count 0
// RUN: %clang -O2 -g -DBUG=0 %s -o %t && %sim --check --stats=%t.checked %t 2>&1 | count 0
// RUN: %sim --stats=%t.plain %t && cmp %t.plain %t.checked
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>

#define TEST __attribute__((noinline)) static void
#define ALIGNED __attribute__((aligned(64)))

uint8_t input[200] ALIGNED, tile[100] ALIGNED, output[256] ALIGNED;
int16_t table[40] ALIGNED __attribute__((section(".dram0.data")));
volatile int bug = BUG, sink;
void *volatile escaped;

__attribute__((noinline)) static void use_bytes(const volatile uint8_t *bytes, int count) {
  for (int i = 0; i < count; i++)
    if (bytes[i] & 1)
      sink++;
}

TEST overflow_global(int count) {
  // CHECK: warning: out of bounds: {{[0-9]+}}-byte store at offset {{[0-9]+}} of 'tile' (100 bytes
  // CHECK: in overflow_global{{.*}}check.c:[[#@LINE+1]]
  for (int i = 0; i < count; i++) tile[i] = input[i] + 1;
}

// The last vector always extends past the tile; only the bug uses those lanes.
TEST read_past_global(int count) {
  xb_vec2Nx8U *source = (xb_vec2Nx8U *)(tile + 3), row;
  valign stream = IVP_LA2NX8U_PP(source);
  IVP_LA2NX8U_IP(row, stream, source);
  *(xb_vec2Nx8U *)output = row;
  // CHECK: warning: out of bounds: 64-byte load at offset 67 of 'tile'
  // CHECK: in read_past_global{{.*}}check.c:[[#@LINE+2]]
  // CHECK: note: a branch, an address or output depends on those bytes
  IVP_LA2NX8U_IP(row, stream, source);
  *(xb_vec2Nx8U *)(output + 64) = IVP_ADD2NX8U(row, 2);
  use_bytes(output, count);
}

TEST gather_past_global(int first) {
  // CHECK: warning: out of bounds: 2-byte load at offset 80 of 'table'
  // CHECK: in gather_past_global{{.*}}check.c:[[#@LINE+1]]
  *(xb_vecNx16 *)output = IVP_GATHERNX16(table, (IVP_SEQNX16U() + (uint16_t)first) << 1);
  use_bytes(output, 64);
}

TEST misuse_heap(void) {
  volatile int *block = escaped = malloc(10 * sizeof *block);
  // CHECK: warning: out of bounds: 4-byte store at offset 40 of a heap block (40 bytes
  // CHECK: in misuse_heap{{.*}}check.c:[[#@LINE+1]]
  block[9 + bug] = 1;
  escaped = malloc(8); // so that realloc moves the block
  volatile int *larger = escaped = realloc((void *)block, 4000);
  // CHECK: warning: use after free: 4-byte load at offset 36 of a heap block
  // CHECK: in misuse_heap{{.*}}check.c:[[#@LINE+1]]
  if ((bug ? block : larger)[9] & 1)
    sink++;
  free(escaped);
}

TEST read_local_ram(void) {
  uint8_t *scratch = (uint8_t *)0x8f000;
  memset(scratch, 1, 64 - bug);
  // CHECK: warning: uninitialized local RAM: 64-byte load at 0x0008f000
  // CHECK: in read_local_ram{{.*}}check.c:[[#@LINE+1]]
  *(xb_vec2Nx8U *)output = *(volatile xb_vec2Nx8U *)scratch;
  use_bytes(output, 64);
}

TEST load_through_stale_valign(int primed_offset) {
  xb_vec2Nx8U *source = (xb_vec2Nx8U *)(input + 131), row;
  valign stream = IVP_LA2NX8U_PP((xb_vec2Nx8U *)(input + primed_offset));
  // CHECK: warning: stale valign
  // CHECK: in load_through_stale_valign{{.*}}check.c:[[#@LINE+1]]
  IVP_LA2NX8U_IP(row, stream, source);
  *(xb_vec2Nx8U *)output = row;
  use_bytes(output, 64);
}

TEST omit_flush(int flushes) {
  xb_vec2Nx8U *destination = (xb_vec2Nx8U *)(output + 131);
  valign stream = IVP_ZALIGN();
  // CHECK: warning: unflushed store stream: 3 bytes
  // CHECK: in omit_flush{{.*}}check.c:[[#@LINE+1]]
  IVP_SA2NX8U_IP((xb_vec2Nx8U)7, stream, destination);
  if (flushes)
    IVP_SAPOS2NX8U_FP(stream, destination);
  use_bytes(output + 131, 64);
}

// CHECK: warning: stack overflow
// CHECK: in grow_stack
TEST grow_stack(size_t size) {
  escaped = __builtin_alloca(size);
}

int main(void) {
  for (int i = 0; i < 200; i++)
    input[i] = i / 3;
  overflow_global(100 + bug);
  read_past_global(97 + bug);
  gather_past_global(8 + bug);
  misuse_heap();
  read_local_ram();
  load_through_stale_valign(bug ? 3 : 131);
  omit_flush(!bug);
  escaped = malloc(900 << 20);
  grow_stack(bug ? 200 << 20 : 16);
}
