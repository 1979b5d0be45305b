// A backtrace names inlined and C++ functions, with their source lines.
// RUN: q7-clang++ -O2 -g %s -o %t
// RUN: not %sim %t 2>&1 | FileCheck %s

// CHECK: error: access to unmapped address 0x00000004
static inline int second(const volatile int *pair) {
  return pair[1]; // CHECK: #0 {{.*}} in second (inlined) at {{.*}}backtrace.cpp:[[@LINE]]
}

[[gnu::noinline]] int twice(const int *pair) {
  return 2 * second(pair); // CHECK-NEXT: #1 {{.*}} in twice(int const*){{.*}}.cpp:[[@LINE]]
}

const int *nothing;

int main() {
  return twice(nothing) + 1; // CHECK-NEXT: #2 {{.*}} in main+{{.*}}.cpp:[[@LINE]]
}
