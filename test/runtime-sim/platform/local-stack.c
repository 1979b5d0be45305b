// __local_stack_size moves the stack to the top of data RAM, and its overflow is a fault.
// RUN: %clang -O1 %s -Wl,--defsym,__local_stack_size=8192 -o %t && %sim %t
// RUN: not %sim %t overflow 2>&1 | grep "stack overflow"
// RUN: not %clang %s -Wl,--defsym,__local_stack_size=65000 -o %t 2>&1 | grep "only 64536 bytes"
// RUN: not %clang %s -Wl,--defsym,__local_stack_size=16 -o %t 2>&1 | grep "at least 512, not 16"
#include <assert.h>
#include <stdlib.h>
#include <xtensa/xmem_bank.h>

extern char _memmap_seg_dram0_0_max[], __stack[];
char table[1000] __attribute__((section(".dram0.data")));
void *volatile heap_block;

static int count_frames(int depth) {
  volatile int one = 1;
  return depth ? count_frames(depth - 1) + one : 0;
}

int main(int argc, char **argv) {
  volatile uintptr_t top = (uintptr_t)__stack, limit = (uintptr_t)_memmap_seg_dram0_0_max;
  assert(top == 0x90000 && limit == top - 8192);
  assert((uintptr_t)&top > limit && (uintptr_t)&top < top);
  heap_block = malloc(1 << 20);
  assert(heap_block && !xmem_bank_alloc(0, 57000, 4, NULL) && xmem_bank_alloc(0, 56000, 4, NULL));
  int depth = argc > 1 ? 300 : 50;
  return count_frames(depth) != depth;
}
