// At every trip count, a pipelined loop touches nothing past either end of its arrays.
// RUN: %clang -O2 -I%root %s -o %t && %sim %t

#include "runtime-sim/simcall.h"
#include <stdint.h>
#include <xtensa/tie/xt_ivpn.h>

enum { PAGE = 4096, MOST = 40 };

static char pages[5][PAGE] __attribute__((aligned(PAGE)));

static void protect(void *page) {
  register uintptr_t call __asm__("a2") = Q7_SIMCALL_PROTECT;
  register void *address __asm__("a3") = page;
  register int bytes __asm__("a4") = PAGE;
  register int access __asm__("a5") = 0;
  __asm__ volatile("simcall 0" : "+r"(call), "+r"(address) : "r"(bytes), "r"(access) : "memory");
}

__attribute__((noinline)) static void square(xb_vecNx16 *restrict out, const xb_vecNx16 *in,
                                             int n) {
  for (int i = 0; i < n; i++)
    out[i] = IVP_PACKLNX48(IVP_MULNX16(in[i], in[i]));
}

__attribute__((noinline)) static int chase(const int *indices, const int *table, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 3 + table[indices[i]];
  return sum;
}

int main(void) {
  for (int page = 0; page < 5; page += 2)
    protect(pages[page]);
  int wrong = 0;
  for (int n = 0; n <= MOST; n++)
    for (int is_at_end = 0; is_at_end < 2; is_at_end++) {
      int16_t *in = (int16_t *)(pages[1] + is_at_end * (PAGE - 64 * n));
      int16_t *out = (int16_t *)(pages[3] + is_at_end * (PAGE - 64 * n));
      for (int i = 0; i < 32 * n; i++)
        in[i] = (int16_t)(i + n);
      square((xb_vecNx16 *)out, (xb_vecNx16 *)in, n);
      for (int i = 0; i < 32 * n; i++)
        wrong += out[i] != (int16_t)((i + n) * (i + n));

      int *indices = (int *)(pages[3] + is_at_end * (PAGE - 4 * n)), table[MOST], expected = 0;
      for (volatile int i = 0; i < n; i++) {
        indices[i] = i;
        table[i] = i < n - 8 ? 0 : i;
        expected = expected * 3 + table[i];
      }
      wrong += chase(indices, table, n) != expected;
    }
  return wrong != 0;
}
