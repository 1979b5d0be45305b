// With --host, AddressSanitizer guards globals that have a vector's alignment, and they keep it.
// RUN: %clang --host -O0 -fsanitize=address %s -o %t && %t | FileCheck %s
// RUN: %clang --host -O2 -fsanitize=address %s -o %t && %t | FileCheck %s
// CHECK-COUNT-4: last byte 0, next byte 1, misalignment 0
#include <stdint.h>
#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>

int __asan_address_is_poisoned(const volatile void *address);

char odd_size[33];
char tile[100] __attribute__((section(".dram0.data"), aligned(64)));
static char page[256] __attribute__((aligned(4096)));
const char table[70] __attribute__((aligned(64))) = {1};
xb_vec2Nx8U vectors[3];

static void print_redzone(const char *volatile start, size_t size, size_t alignment) {
  printf("last byte %d, next byte %d, misalignment %zu\n",
         __asan_address_is_poisoned(start + size - 1), __asan_address_is_poisoned(start + size),
         (uintptr_t)start % alignment);
}

int main(void) {
  print_redzone(tile, sizeof tile, 64);
  print_redzone(page, sizeof page, 4096);
  print_redzone(table, sizeof table, 64);
  print_redzone((const char *)vectors, sizeof vectors, 64);
}
