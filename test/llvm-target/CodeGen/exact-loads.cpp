// Loops under no_simd, vectorize(disable) or vectorize_width(1) read only what the source reads.
// DEFINE: %{check} = -fno-caret-diagnostics -Werror -S %s -o - | FileCheck %s \
// DEFINE:   --implicit-check-not=ivp_ --implicit-check-not=call8
// RUN: %clang -O1 -DHINT='"no_simd"' %{check}
// RUN: %clang -O2 -g -DHINT='"no_simd"' %{check}
// RUN: %clang -Os -DHINT='"no_simd"' %{check}
// RUN: %clang -Oz -DHINT='"clang loop vectorize(disable)"' %{check}
// RUN: %clang -O3 -DHINT='"clang loop vectorize(disable)"' %{check}
// RUN: %clang -O2 -DHINT='"clang loop vectorize_width(1)"' %{check}
// RUN: %clang -O2 -DHINT='"no_simd"' -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// RUN: %clang -O0 -DHINT='"no_simd"' -DRUN %s -o %t && %sim %t
// RUN: %clang -O2 -DHINT='"no_simd"' -DRUN %s -o %t && %sim %t
// RUN: q7-clang++ --host -O2 -DHINT='"no_simd"' -DRUN %s -o %t && %t
// RUN: %clang -fsyntax-only -DHINT='"no_simd"' -DMISPLACED %s 2>&1 | FileCheck %s --check-prefix=WARN

#define SCALAR _Pragma(HINT)
#define INLINE __attribute__((always_inline)) inline

template <typename Character> INLINE constexpr int count_until_zero(const Character *text) {
  int length = 0;
  SCALAR while (text[length]) length++;
  return length;
}
static_assert(count_until_zero("four") == 4);

struct Span {
  const char *data;
  INLINE char operator[](int index) const { return data[index]; }
};

int registers[64];

extern "C" {
// CHECK-LABEL: count_characters:
// CHECK: l8ui
int count_characters(const char *text) { return count_until_zero(text); }
int count_wide_characters(const wchar_t *text) { return count_until_zero(text); }

int count_through_accessor(Span text) {
  int length = -1;
  SCALAR do length++;
  while (text[length]);
  return length;
}

int find_key(const int *keys, int key) {
  int index = 0;
  SCALAR
#pragma nounroll
  while (keys[index] != key)
    index++;
  return index;
}

void copy_bytes(char *__restrict output, const char *input, int count) {
#pragma loop_count min = 1
  SCALAR for (int i = 0; i < count; i++) output[i] = input[i];
}

int sum_range(const short (&values)[200]) {
  int sum = 0;
  SCALAR for (short value : values) sum += value;
  return sum;
}

// The loop is gone before the SLP vectorizer and the loop vectorizer see its loads.
void add_rows(int *__restrict output, const int *input, int row_count) {
  for (int row = 0; row < row_count; row++) {
#pragma clang loop unroll(full)
    SCALAR for (int i = 0; i < 16; i++) output[16 * row + i] = input[16 * row + i] + 1;
  }
}

// The load is dereferenceable, but stays behind its condition.
// IR-LABEL: @sum_enabled(
// IR: br i1
// IR: load i32, ptr {{.*}}@registers
int sum_enabled(unsigned enabled) {
  int sum = 0;
  SCALAR for (int i = 0; i < 2; i++) if (enabled >> i & 1) sum += registers[i];
  return sum;
}
}

#ifdef MISPLACED
int return_zero() {
  // WARN: exact-loads.cpp:[[@LINE+1]]:{{.*}} warning: '#pragma no_simd' is ignored
  SCALAR return 0;
}
#endif

#ifdef RUN
int main() {
  static int input[32] = {5, 6, 7}, output[32];
  static short values[200] = {1, 2, 3};
  char text[8];
  registers[0] = 10, registers[1] = 20;
  copy_bytes(text, "seven..", 8);
  add_rows(output, input, 2);
  return !(count_characters(text) == 7 && count_wide_characters(L"ab") == 2 &&
           count_through_accessor({text}) == 7 && find_key(input, 7) == 2 &&
           sum_range(values) == 6 && output[2] == 8 && output[31] == 1 && sum_enabled(2) == 20);
}
#endif
