// memcpy, memset and memmove change just their bytes and touch just their rows, at any alignment,
// length and overlap.
// RUN: %clang -O1 -fno-builtin -I%root %s -o %t
// RUN: %sim %t

#include "test/execution/Inputs/guard.h"
#include <assert.h>
#include <string.h>

enum { PAGE = 4096 };
static struct {
  unsigned char before[PAGE], bytes[PAGE], after[PAGE];
} arena __attribute__((aligned(PAGE)));

static unsigned char pattern(int at) { return at * 7 + at / 256; }

typedef enum { COPY, MOVE, SET } operation;

static void check(operation kind, int to, int from, int size) {
  int low = to < 70 ? 0 : to - 70, high = to + size + 70 > PAGE ? PAGE : to + size + 70;
  void *out = arena.bytes + to, *in = arena.bytes + from;
  void *result = kind == COPY   ? memcpy(out, in, size)
                 : kind == MOVE ? memmove(out, in, size)
                                : memset(out, 0xa5, size);
  assert(result == out);
  for (int at = low; at < high; at++) {
    int is_inside = at >= to && at < to + size;
    assert(arena.bytes[at] == (!is_inside    ? pattern(at)
                               : kind == SET ? 0xa5
                                             : pattern(at - to + from)));
    arena.bytes[at] = pattern(at);
  }
}

int main(void) {
  static const int sizes[] = {0, 1, 2, 63, 64, 65, 128, 200, 321, 512, 513, 1100};
  protect_page(arena.before);
  protect_page(arena.after);
  for (int at = 0; at < PAGE; at++)
    arena.bytes[at] = pattern(at);
  for (unsigned s = 0; s < sizeof sizes / sizeof *sizes; s++)
    for (int skew = 0; skew < 70; skew++) {
      int size = sizes[s], last = PAGE - size;
      check(COPY, skew, last - skew * 5 % 64, size);
      check(COPY, last - skew, skew * 3 % 64, size);
      check(SET, skew % 2 ? skew : last - skew, 0, size);
      check(MOVE, skew, skew % 3, size);
      check(MOVE, last - skew, last - skew % 5, size);
      check(MOVE, last, last - skew, size);
    }
}
