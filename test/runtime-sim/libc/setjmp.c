// longjmp across any number of register windows, spilled or not, and past alloca.
// RUN: %same_as_host

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

static jmp_buf target;
static volatile int sink;

static __attribute__((noinline)) void descend(int depth, int value) {
  volatile int frame[3] = {depth};
  if (depth == 0)
    longjmp(target, value);
  descend(depth - 1, value);
  sink = frame[0];
}

static __attribute__((noinline)) int catcher(int depth, int a, int b, int c, int grow) {
  _Alignas(64) volatile char aligned[3] = {1, 2, 3};
  switch (setjmp(target)) {
  case 0:
    if (grow)
      sink = *(char *)memset(__builtin_alloca(grow), 0x55, grow);
    descend(depth, 0);
    return -1;
  case 1:
    descend(depth / 2, 7);
    return -2;
  case 7:
    return a * 100 + b * 10 + c + aligned[2];
  }
  return -3;
}

/* The frames above the catcher must survive too. */
static __attribute__((noinline)) int above(int height, int depth, int grow) {
  int own = height * depth + sink % 1;
  return height ? (above(height - 1, depth, grow) * 3 + own) % 100003
                : catcher(depth, depth, 2, 3, grow);
}

int main(void) {
  for (int depth = 0; depth < 2000; depth += 1 + depth / 4)
    printf("%d %d\n", above(depth % 13, depth, 0), above(depth % 11, depth, 1 + depth));
}
