/* Replaces the kit's main.c, and prints the digests of the cases as expected.def. */
#include "../kit/kit.h"
#include <stdio.h>

int main(void) {
  for (const kit_case *test = kit_cases; test->kind != KIT_END; test++) {
    if (test->kind != KIT_COMPARED)
      continue;
    printf("#define EXPECTED_%s", test->name);
    for (int round = 0; round < KIT_ROUND_COUNT; round++)
      printf("%s 0x%08x", round ? "," : "", (unsigned)kit_run_round(test, round, 0));
    putchar('\n');
  }
  return fflush(stdout) != 0;
}
