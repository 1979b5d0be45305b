// With -fno-vectorize, no loop becomes a call of a library function that reads ahead.
// RUN: q7-clang -O2 -S %s -o - | FileCheck %s --check-prefix=DEFAULT
// RUN: q7-clang -O2 -fno-vectorize -S %s -o - | not grep -E 'call8|ivp_'
// RUN: q7-clang -O1 -fno-tree-vectorize -S %s -o - | not grep -E 'call8|ivp_'
#include <stddef.h>

// DEFAULT: call8 strlen
int count_characters(const char *text) {
  int length = 0;
  while (text[length])
    length++;
  return length;
}

int count_wide_characters(const wchar_t *text) {
  int length = 0;
  while (text[length])
    length++;
  return length;
}

void copy_bytes(char *restrict output, const char *input, int count) {
  for (int i = 0; i < count; i++)
    output[i] = input[i];
}
