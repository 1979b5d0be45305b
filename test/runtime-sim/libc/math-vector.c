// A vectorized loop over a math function gives the bits and the errno of the library's calls, in
// every rounding mode, and stays within its model cycles per element.
// RUN: %clang -O2 -I%root %s -o %t && %sim %t
// RUN: %clang -O2 -I%root -ffp-contract=fast -fno-math-errno %s -o %t && %sim %t
// RUN: %clang -O2 -I%root -ffast-math %s -o %t && %sim %t
#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>
#include <xtensa/tie/xt_timer.h>

enum { COUNT = 1024, EXPONENT_MASK = 0x7f800000 };
typedef union {
  float value;
  uint32_t bits;
} element;
static element first[COUNT], second[COUNT], results[COUNT];

#define DEFINE_LOOP(name, expression)                                                              \
  static void run_##name(int start, int end) {                                                     \
    for (int index = start; index < end; index++) {                                                \
      [[maybe_unused]] float x = first[index].value, y = second[index].value;                      \
      results[index].value = expression;                                                           \
    }                                                                                              \
  }                                                                                                \
  static float call_##name(float x, [[maybe_unused]] float y) { return expression; }
#define UNARY(name, ...) DEFINE_LOOP(name, name(x))
#define BINARY(name, ...) DEFINE_LOOP(name, name(x, y))
#include "runtime-sim/libc/math/kernels/functions.def"

static float compute_root_and_logarithm(float x, float y) {
  float root = sqrtf(x);
  return fminf(root, logf(y));
}
static float compute_three_calls(float x, float y) {
  float logarithm = logf(x), power = expf(y);
  return copysignf(fminf(logarithm, power), log1pf(y));
}
DEFINE_LOOP(with_root, compute_root_and_logarithm(x, y))
DEFINE_LOOP(three_calls, compute_three_calls(x, y))
DEFINE_LOOP(conditional, y > 1 ? logf(x) : y < -1 ? exp2f(x) : x)

typedef struct {
  const char *name;
  void (*run_loop)(int start, int end);
  float (*call_library)(float x, float y);
} tested_loop;

#define UNARY(name, ...) {#name, run_##name, call_##name},
#define BINARY UNARY
static const tested_loop loops[] = {UNARY(with_root) UNARY(three_calls) UNARY(conditional)
#include "runtime-sim/libc/math/kernels/functions.def"
};

static uint32_t generate_bits(void) {
  static uint32_t state = 1;
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

/* A special value, any bit pattern, or a magnitude from 1/16 to 256. */
static uint32_t generate_argument(void) {
  static const uint32_t specials[] = {
      0, 1, 0x3f800000, 0x40400000, 0x7f7fffff, EXPONENT_MASK, 0x7fc00000};
  uint32_t kind = generate_bits() % 4, bits = generate_bits(), sign = bits & 0x80000000;
  return kind == 0   ? sign | specials[bits % 7]
         : kind == 1 ? bits
                     : sign | (0x3d800000 + bits % (12 << 23));
}

static bool is_nan(element number) { return (number.bits & 0x7fffffff) > EXPONENT_MASK; }

static bool is_result_valid(int index, element expected) {
#ifdef __FAST_MATH__ /* Infinities, NaNs and the sign of zero are unspecified. */
  const element values[] = {first[index], second[index], expected};
  for (int position = 0; position < 3; position++)
    if ((values[position].bits & EXPONENT_MASK) == EXPONENT_MASK || !(values[position].bits << 1))
      return true;
#endif
  return results[index].bits == expected.bits || (is_nan(results[index]) && is_nan(expected));
}

static int check_range(const tested_loop *loop, int start, int end) {
  errno = EINVAL;
  loop->run_loop(start, end);
  [[maybe_unused]] int loop_errno = errno;
  errno = EINVAL;
  for (int index = start; index < end; index++) {
    element expected = {loop->call_library(first[index].value, second[index].value)};
    if (!is_result_valid(index, expected))
      return printf("%s(%a, %a) is %a, expected %a\n", loop->name, first[index].value,
                    second[index].value, results[index].value, expected.value);
  }
#ifndef __NO_MATH_ERRNO__
  if (loop_errno != errno)
    return printf("%s from %d to %d: errno is %d, expected %d\n", loop->name, start, end,
                  loop_errno, errno);
#endif
  return 0;
}

/* A directed rounding mode moves a result by at most 3 ulp. */
static int check_directed_rounding(const tested_loop *loop, unsigned mode) {
  static element nearest[COUNT];
  loop->run_loop(0, COUNT);
  memcpy(nearest, results, sizeof results);
  XT_WUR_FCR(mode);
  loop->run_loop(0, COUNT);
  XT_WUR_FCR(0);
  for (int index = 0; index < COUNT; index++)
    if (results[index].bits - nearest[index].bits + 3 > 6 &&
        !is_result_valid(index, nearest[index]))
      return printf("%s(%a, %a) in mode %u is %a, expected %a\n", loop->name, first[index].value,
                    second[index].value, mode, results[index].value, nearest[index].value);
  return 0;
}

static int check_cycles(const tested_loop *loop) {
  bool is_basic =
      !strcmp(loop->name, "expf") || !strcmp(loop->name, "exp2f") || !strcmp(loop->name, "logf");
  unsigned limit = is_basic ? 2 : strcmp(loop->name, "powf") ? 4 : 7;
  unsigned start = XT_RSR_CCOUNT();
  loop->run_loop(0, COUNT);
  unsigned cycles = XT_RSR_CCOUNT() - start;
  printf("%-12s %.2f cycles per element\n", loop->name, (double)cycles / COUNT);
  return cycles > limit * COUNT;
}

int main(void) {
  for (int index = 0; index < COUNT; index++) {
    first[index].bits = generate_argument();
    second[index].bits = generate_argument();
  }
  bool has_failed = false;
  for (size_t index = 0; index < sizeof loops / sizeof *loops; index++) {
    const tested_loop *volatile loop = &loops[index];
    has_failed |= check_cycles(loop) || check_range(loop, 0, COUNT);
    for (unsigned mode = 1; mode < 4; mode++)
      has_failed |= check_directed_rounding(loop, mode) != 0;
    for (int trial = 0; trial < 40; trial++) {
      int start = (int)(generate_bits() % (COUNT - 40));
      XT_WUR_FCR(trial % 4);
      has_failed |= check_range(loop, start, start + trial) != 0;
      XT_WUR_FCR(0);
    }
  }
  return has_failed;
}
