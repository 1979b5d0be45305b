// Every way to modify one lane of a mask, against the same statement on an array of bool.
// RUN: %clang -O0 -g %s -o %t && %sim %t
// RUN: %clang -O2 %s -o %t && %sim %t
// RUN: %clang -O2 --driver-mode=g++ -x c++ %s -o %t && %sim %t
// RUN: q7-clang --host %s -o %t && %t
// RUN: q7-clang++ --host -O2 -x c++ %s -o %t && %t
// RUN: not q7-clang -fsyntax-only -DSWIZZLE %s 2>&1 | FileCheck %s
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>

typedef bool mask5 __attribute__((ext_vector_type(5)));
typedef bool mask8 __attribute__((ext_vector_type(8)));
typedef bool mask128 __attribute__((ext_vector_type(128)));

#ifdef __cplusplus
#define LANGUAGE_CASES(lanes)                                                                      \
  case 9: return (lanes[index] ^= 1) |= value & 2;                                                \
  case 10: return (lanes[index] = value) ^= 1;                                                     \
  case 11: return assign_lane(lanes, index, value);
template <typename Lanes> static int assign_lane(Lanes &lanes, int index, int value) {
  lanes[index] = value;
  return lanes[0] ^= lanes[index];
}
#else
#define LANGUAGE_CASES(lanes)                                                                      \
  case 9: return lanes[index]++;                                                                   \
  case 10: return --lanes[index];                                                                  \
  case 11: return lanes[index]--;
#endif

#define MODIFY_LANE(lanes)                                                                         \
  switch (operation) {                                                                             \
  case 0: return lanes[index] = value;                                                             \
  case 1: return lanes[index] ^= value;                                                            \
  case 2: return lanes[index] &= value;                                                            \
  case 3: return lanes[index] |= value;                                                            \
  case 4: return lanes[index] -= value;                                                            \
  case 5: return lanes[index] *= 0.25f * value;                                                    \
  case 6: return lanes[3] = lanes[0] = !lanes[index];                                              \
  case 7: return lanes[4] += value;                                                                \
  case 8: lanes[1] = true, lanes[2] = false; return 0;                                             \
  LANGUAGE_CASES(lanes)                                                                            \
  }                                                                                                \
  return 0
enum { OPERATION_COUNT = 12 };

static int failure_count;

static int modify_array(bool *lanes, int operation, int index, int value) { MODIFY_LANE(lanes); }

#define DEFINE_CHECK(name, type, lane_count)                                                       \
  static struct { char padding; type mask; } name##_object;                                        \
  __attribute__((noinline)) static int name##_modify(int operation, int index, int value) {        \
    MODIFY_LANE(name##_object.mask);                                                               \
  }                                                                                                \
  static void name(void) {                                                                         \
    bool expected[lane_count] = {0};                                                               \
    uint32_t state = 1;                                                                            \
    for (int step = 0; step < 600; step++) {                                                       \
      state = state * 1664525 + 1013904223;                                                        \
      int operation = step % OPERATION_COUNT, index = (state >> 8) % lane_count;                   \
      int value = state >> 30;                                                                     \
      bool differs = name##_modify(operation, index, value) !=                                     \
                     modify_array(expected, operation, index, value);                              \
      uint8_t bytes[sizeof(type)];                                                                 \
      memcpy(bytes, (const void *)&name##_object.mask, sizeof bytes);                              \
      for (int lane = 0; lane < lane_count; lane++)                                                \
        differs |= (bytes[lane / 8] >> lane % 8 & 1) != expected[lane];                            \
      if (differs && failure_count++ < 10)                                                         \
        printf(#name ": operation %d, index %d, value %d\n", operation, index, value);             \
    }                                                                                              \
  }

DEFINE_CHECK(check_5, mask5, 5)
DEFINE_CHECK(check_8, mask8, 8)
DEFINE_CHECK(check_16, vboolN_2, 16)
DEFINE_CHECK(check_32, vboolN, 32)
DEFINE_CHECK(check_64, vbool2N, 64)
DEFINE_CHECK(check_128, mask128, 128)
DEFINE_CHECK(check_volatile, volatile vbool2N, 64)

#ifdef SWIZZLE
// CHECK: mask-lanes.c:[[@LINE+1]]:{{.*}} error: illegal vector component name 's3'
void assign_swizzle(vboolN *mask) { mask->s3 = 1; }
#endif

int main(void) {
  check_5(), check_8(), check_16(), check_32(), check_64(), check_128(), check_volatile();
  return failure_count != 0;
}
