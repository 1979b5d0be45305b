// FSR has the flags of the operations that the source executes, and no others.
// RUN: %clang -O2 -c %S/Inputs/float-environment.c -o %t.o
// RUN: %clang -Werror -O2 %s %t.o -o %t && %sim %t
// RUN: %clang -Werror -O2 -DEXACT -DIN_THIS_FILE %s -o %t && %sim %t
// RUN: %clang -Werror -O2 -DEXACT -ffp-model=strict %s %t.o -o %t && %sim %t
// RUN: q7-clang --host -Werror -O2 %s %S/Inputs/float-environment.c -o %t && %t
// RUN: %clang -O2 -DIN_THIS_FILE -c -Rpass=loop-vectorize %s -o %t 2>&1 | FileCheck %s
#include "Inputs/float-environment.h"
#include <stdint.h>

enum { COUNT = 101 };
static volatile float volatile_zero = 0, volatile_three = 3, volatile_result;
static volatile int volatile_count = COUNT;

static uint32_t get_random(void) {
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return state;
}

#define DEFINE_DIVISION_CHECK(name, dividend_type, divisor_type)                                   \
  __attribute__((noinline)) static void divide_##name(                                             \
      int *restrict quotients, dividend_type *dividends, divisor_type *divisors, int count) {      \
    for (int i = 0; i < count; i++)                                                                \
      quotients[i] = dividends[i] / divisors[i];                                                   \
  }                                                                                                \
  static void check_##name(void) {                                                                 \
    static dividend_type dividends[COUNT];                                                         \
    static divisor_type divisors[COUNT];                                                           \
    static int quotients[COUNT];                                                                   \
    for (int i = 0; i < COUNT; i++) {                                                              \
      dividends[i] = get_random() >> 8;                                                            \
      divisors[i] = (int)get_random() >> (i & 31) | 1;                                             \
    }                                                                                              \
    divide_##name(quotients, dividends, divisors, volatile_count);                                 \
    for (volatile int i = 0; i < COUNT; i++)                                                       \
      EXPECT(quotients[i] == dividends[i] / divisors[i]);                                          \
  }
DEFINE_DIVISION_CHECK(bytes, uint8_t, uint8_t)
DEFINE_DIVISION_CHECK(signed_bytes, int8_t, int8_t)
DEFINE_DIVISION_CHECK(shorts, int16_t, int16_t)
DEFINE_DIVISION_CHECK(unsigned_shorts, uint16_t, uint16_t)
DEFINE_DIVISION_CHECK(words, int16_t, int32_t)

static void check_vector_division(void) {
  typedef uint32_t words __attribute__((vector_size(64)));
  for (int round = 0; round < 256; round++) {
    words dividends, divisors;
    for (int i = 0; i < 16; i++) {
      uint32_t divisor = i < 3 ? (1U << (round & 31)) + i - 1 : get_random() >> (round & 31);
      dividends[i] = round & 32 ? UINT32_MAX : get_random();
      divisors[i] = divisor ? divisor : 1;
    }
    volatile words quotients = dividends / divisors;
    for (volatile int i = 0; i < 16; i++)
      EXPECT(quotients[i] == dividends[i] / divisors[i]);
  }
}

__attribute__((noinline)) static void invert_all(float *values, int count) {
  for (int i = 0; i < count; i++)
    values[i] = 1 / values[i];
}

__attribute__((noinline)) void offset_all(float *values, int count) {
  // CHECK: float-flags.c:[[#@LINE+1]]:{{.*}}remark: vectori
  for (int i = 0; i < count; i++)
    values[i] = (values[i] - 0.1F) * 0.3F;
}

__attribute__((noinline)) void invert_nonzero(float *values, int count) {
  for (int i = 0; i < count; i++)
    values[i] = values[i] != 0 ? 1 / values[i] : 0;
}

static void check_unused_lanes(void) {
  static float values[COUNT];
  for (int i = 0; i < COUNT; i++)
    values[i] = 2;
  clear_flags();
  invert_all(values, volatile_count);
  EXPECT(get_flags() == 0);
#ifdef EXACT
  for (int i = 0; i < COUNT; i++)
    values[i] = 0.1F;
  offset_all(values, volatile_count);
  invert_nonzero(values, volatile_count);
  EXPECT(get_flags() == 0);
#endif
}

static void check_order(float zero, float three) {
  float first = 1 / three;
  clear_flags();
  EXPECT(get_flags() == 0);
  float second = 1 / three;
  EXPECT(get_flags() == INEXACT);
  volatile_result = first + second;
#ifdef EXACT
  clear_flags();
  volatile_result = zero != 0 ? three / zero : 0;
  EXPECT(get_flags() == 0);
  (void)(three / zero);
  EXPECT(get_flags() == DIVIDE_BY_ZERO);
#endif
}

int main(void) {
  for (int mode = NEAREST; mode <= DOWNWARD; mode++) {
    set_rounding_mode(mode);
    clear_flags();
    check_bytes();
    check_signed_bytes();
    check_shorts();
    check_unsigned_shorts();
    check_words();
    check_vector_division();
#ifndef __Q7_HOST__ // LLVM may divide the host's integers as floats
    EXPECT(get_flags() == 0);
#endif
  }
  set_rounding_mode(NEAREST);
  check_unused_lanes();
  check_order(volatile_zero, volatile_three);
  return failure_count;
}
