// A memcpy of variable length inside a loop is expanded, for any length and alignment.
// RUN: %same_as_host
// RUN: %clang -O2 -S -o - %s | FileCheck %s
#include <stdio.h>
#include <string.h>

// CHECK-LABEL: {{^}}copy_rows:
// CHECK-NOT: memcpy
// CHECK: .Lfunc_end
__attribute__((noinline)) void copy_rows(char *out, const char *in, int row_count, int row_bytes) {
  for (int row = 0; row < row_count; row++)
    memcpy(out + row * 301, in + row * 203, row_bytes);
}

int main(void) {
  static char in[1000], out[1000];
  unsigned hash = 0;
  for (int index = 0; index < 1000; index++)
    in[index] = (char)(index * 7);
  for (int row_bytes = 0; row_bytes < 280; row_bytes++) {
    copy_rows(out + row_bytes % 5, in + row_bytes % 3, 3, row_bytes);
    for (int index = 0; index < 1000; index++)
      hash = hash * 31 + (unsigned char)out[index];
  }
  printf("%u\n", hash);
}
