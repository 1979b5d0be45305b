// Arguments, standard input, the exit status, and a failed assertion.
// RUN: %clang -O2 %s -o %t
// RUN: echo 40 | not %sim %t "two words" 2 | FileCheck %s
// RUN: echo 40 | sh -c '%sim "$0" a 2; echo status $?' %t | FileCheck %s --check-prefix=STATUS
// RUN: not %sim %t 2>&1 | FileCheck %s --check-prefix=ASSERT

// CHECK: [two words] 42
// STATUS: status 42
// ASSERT: assertion "argc == 3" failed: file "{{.*}}process.c", line [[#@LINE+7]]

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  assert(argc == 3);
  char line[16];
  long sum = strtol(fgets(line, sizeof line, stdin), NULL, 10) + strtol(argv[2], NULL, 10);
  printf("[%s] %ld\n", argv[1], sum);
  return argv[3] == NULL ? (int)sum : 0;
}
