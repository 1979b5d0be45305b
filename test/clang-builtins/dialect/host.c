// With --host, AddressSanitizer sees the bytes that an intrinsic delivers, and no others.
// RUN: q7-clang --host -g -fsanitize=address %s -o %t
// RUN: %t 70 | FileCheck %s --check-prefix=FITS
// RUN: not %t 71 2>&1 | FileCheck %s --check-prefix=BEYOND
// RUN: not --crash %t -1 2>&1 | FileCheck %s --check-prefix=MISALIGNED
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <xtensa/tie/xt_ivpn.h>

static int sum(const uint8_t *bytes, int count) {
  valign stream = IVP_LA_PP(bytes);
  int total = 0;
  for (; count > 0; count -= 64) {
    xb_vec2Nx8U next;
    // BEYOND: heap-buffer-overflow
    // BEYOND: READ of size 7
    // BEYOND: in sum {{.*}}host.c:[[#@LINE+1]]
    IVP_LAV2NX8U_XP(next, stream, bytes, count);
    total += IVP_RADDU2NX8(next);
  }
  return total;
}

int main(int argc, char **argv) {
  int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
  uint8_t *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + 4096, 4096, PROT_NONE);
  // MISALIGNED: error: IVP_LV2NX8_I: the address is not aligned
  if (count < 0)
    return IVP_LV2NX8_I(pages + 1, 0);
  uint8_t *heap = malloc(70);
  // FITS: 140 210
  printf("%d %d\n", sum(memset(heap, 2, 70), count), sum(memset(pages + 4096 - 70, 3, 70), 70));
  free(heap);
  return 0;
}
