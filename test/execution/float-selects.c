// A select on a comparison returns the bits of the chosen operand, also for zeros and NaNs.
// RUN: %clang -O2 %s -o %t && %sim %t
#include <stdio.h>
#include <string.h>

typedef float floats __attribute__((ext_vector_type(16)));
typedef _Float16 halves __attribute__((ext_vector_type(32)));
static const float inputs[] = {0.0F, -0.0F, 1, -1, __builtin_nanf(""), -__builtin_inff()};
enum { INPUT_COUNT = sizeof inputs / sizeof *inputs };
static int failure_count;

// The volatile operands hide the pattern from the compiler in the reference.
#define CHECK_SELECT(type, lane_type, operator, bound, first, second)                              \
  for (volatile int i = 0; i < INPUT_COUNT * INPUT_COUNT; i++) {                                   \
    volatile lane_type left = inputs[i / INPUT_COUNT], right = inputs[i % INPUT_COUNT];            \
    lane_type expected;                                                                            \
    {                                                                                              \
      volatile lane_type x = left, y = bound;                                                      \
      expected = x operator y ? first : second;                                                    \
    }                                                                                              \
    type x = left, y = (lane_type)(bound);                                                         \
    volatile type stored = x operator y ? first : second;                                          \
    type actual = stored;                                                                          \
    if (memcmp((char *)&actual, (char *)&expected, sizeof expected) != 0 && failure_count++ < 20)  \
      printf("%s: x %s %s ? %s differs for input pair %d\n", #type, #operator, #bound, #first, i); \
  }
#define CHECK_BOUND(type, lane_type, operator, bound)                                              \
  CHECK_SELECT(type, lane_type, operator, bound, x, y)                                             \
  CHECK_SELECT(type, lane_type, operator, bound, y, x)
#define CHECK_OPERATOR(type, lane_type, operator)                                                  \
  CHECK_BOUND(type, lane_type, operator, 0.0F)                                                     \
  CHECK_BOUND(type, lane_type, operator, -0.0F)                                                    \
  CHECK_BOUND(type, lane_type, operator, 1.0F)                                                     \
  CHECK_BOUND(type, lane_type, operator, right)
#define DEFINE_CHECK(name, type, lane_type)                                                        \
  __attribute__((noinline)) static void name(void) {                                               \
    CHECK_OPERATOR(type, lane_type, <)                                                             \
    CHECK_OPERATOR(type, lane_type, <=)                                                            \
    CHECK_OPERATOR(type, lane_type, >)                                                             \
    CHECK_OPERATOR(type, lane_type, >=)                                                            \
  }
DEFINE_CHECK(check_float, float, float)
DEFINE_CHECK(check_half, _Float16, _Float16)
DEFINE_CHECK(check_floats, floats, float)
DEFINE_CHECK(check_halves, halves, _Float16)

int main(void) {
  check_float();
  check_half();
  check_floats();
  check_halves();
  return failure_count != 0;
}
