// -fsanitize=undefined names the check, the values and the line, and by default stops the program.
// RUN: %clang -O2 -g -w -fsanitize=undefined -fsanitize-recover=all %s -o %t && %sim %t 2>&1 | FileCheck %s
// RUN: %clang -O0 -g -w -fsanitize=undefined %s -o %t && not %sim %t 2>&1 | FileCheck %s --check-prefix=STOP
// RUN: %clang -O2 -w -fsanitize=undefined -fsanitize-trap=all %s -o %t && not %sim %t 2>&1 | FileCheck %s --check-prefix=TRAP
// TRAP: illegal instruction
volatile int largest = 2147483647, amount = 40, result;
volatile long long wide = -5000000000;
volatile float huge = 1e20f;
int table[2][8];
char *volatile bytes = (char *)table;

int main(void) {
  // CHECK: ubsan.c:[[#@LINE+3]]:{{.*}} integer overflow: 2147483647 + 40 does not fit in type 'int'
  // STOP: ubsan.c:[[#@LINE+2]]:{{.*}} integer overflow
  // STOP: in main{{.*}}ubsan.c:[[#@LINE+1]]
  result = largest + amount;
  // CHECK: ubsan.c:[[#@LINE+1]]:{{.*}} -5000000000 * -5000000000 does not fit in type 'long long'
  result = wide * wide;
  // CHECK: ubsan.c:[[#@LINE+1]]:{{.*}} shift out of bounds: 3 of type 'int' is shifted by 40
  result = 3 << amount;
  // CHECK: ubsan.c:[[#@LINE+1]]:{{.*}} index 10 is out of bounds for type 'int[8]'
  result = table[0][amount / 4];
  // CHECK: ubsan.c:[[#@LINE+1]]:{{.*}} 1e+20 is outside the range of type 'int'
  result = huge;
  // CHECK: ubsan.c:[[#@LINE+1]]:{{.*}} misaligned address {{.*}} has alignment 4
  result = !&((struct { int member; } *)(bytes + 1))->member;
  return 0;
}
