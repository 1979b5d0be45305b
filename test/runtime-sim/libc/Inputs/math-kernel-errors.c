/* math-kernel-errors STRIDE PAIR_COUNT: compares the kernels, compiled for the host, with the
   host's double functions: on every STRIDE-th bit pattern, or on PAIR_COUNT seeded pairs. Fails if
   an error reaches 1 ulp, or if a representable result is not exact. */
#include "runtime-sim/libc/math/kernels/kernels.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 1024 };
static float first[BLOCK_SIZE], second[BLOCK_SIZE], results[BLOCK_SIZE];

#define UNARY(name, ...)                                                                           \
  static void run_##name(void) {                                                                   \
    for (int index = 0; index < BLOCK_SIZE; index++)                                               \
      results[index] = compute_##name(first[index]);                                               \
  }
#define BINARY(name, ...)                                                                          \
  static void run_##name(void) {                                                                   \
    for (int index = 0; index < BLOCK_SIZE; index++)                                               \
      results[index] = compute_##name(first[index], second[index]);                                \
  }
#include "runtime-sim/libc/math/kernels/functions.def"

typedef struct {
  const char *name;
  void (*run_kernel)(void);
  double (*unary_reference)(double), (*binary_reference)(double, double);
} tested_function;

#define UNARY_ROW(name) {#name "f", run_##name##f, name, NULL}
#define BINARY_ROW(name) {#name "f", run_##name##f, NULL, name}
static const tested_function functions[] = {
    UNARY_ROW(exp),   UNARY_ROW(exp2), UNARY_ROW(expm1),  UNARY_ROW(log),    UNARY_ROW(log2),
    UNARY_ROW(log1p), UNARY_ROW(tanh), UNARY_ROW(erf),    UNARY_ROW(sin),    UNARY_ROW(cos),
    UNARY_ROW(tan),   UNARY_ROW(atan), BINARY_ROW(atan2), BINARY_ROW(hypot), BINARY_ROW(pow)};

/* Returns the error in ulp. Infinity counts as 2^128. */
static double measure_error(float actual, double expected) {
  if (isnan(expected) || isnan(actual))
    return isnan(expected) && isnan(actual) ? 0 : INFINITY;
  float rounded = (float)expected;
  if (!signbit(actual) != !signbit(expected) || (rounded == expected && actual != rounded))
    return INFINITY;
  if (fabs(expected) >= 0x1p128)
    return isinf(actual) ? 0 : INFINITY;
  float binade = make_from_bits(get_bits(rounded) & EXPONENT_MASK);
  double unit = isinf(binade) ? 0x1p127 : binade > fabs(expected) ? binade / 2 : binade;
  return fabs((isinf(actual) ? 0x1p128 : fabsf(actual)) - fabs(expected)) /
         ((unit < FLT_MIN ? FLT_MIN : unit) * 0x1p-23);
}

static uint32_t generate_bits(void) { return (uint32_t)mrand48(); }

static void generate_pair(int index) {
  float x = make_from_bits(generate_bits()), y = make_from_bits(generate_bits());
  if (index % 8 == 1 || index % 8 == 2)
    x = (float)(1 + ldexp(drand48() - 0.5, -(int)(generate_bits() % 2 * (generate_bits() % 24))));
  if (index % 8 == 2 || index % 8 == 3) /* powers of every exponent */
    y = (float)((drand48() * 282 - 152) / log2((double)fabsf(x)));
  if (index % 8 == 1 || index % 8 == 4) /* similar magnitudes */
    y = x * (float)(drand48() * 8 - 4);
  if (index % 8 == 5) { /* exact powers */
    x = ldexpf((float)((int32_t)generate_bits() >> (19 + generate_bits() % 12)),
               (int)(generate_bits() % 41) - 20);
    y = (float)(generate_bits() % 24) / 2 - 2;
  }
  if (index % 8 == 6) { /* Pythagorean triples */
    int m = (int)(generate_bits() % 2800), n = (int)(generate_bits() % 2800),
        exponent = (int)(generate_bits() % 254) - 149;
    x = ldexpf((float)(m * m - n * n), exponent);
    y = ldexpf((float)(2 * m * n), exponent);
  }
  first[index] = x;
  second[index] = y;
}

static bool check_function(const tested_function *function, uint64_t stride, uint64_t pair_count) {
  uint64_t count = function->unary_reference ? (1ULL << 32) / stride : pair_count;
  double largest_error = 0;
  float worst_x = 0, worst_y = 0;
  srand48(1);
  for (uint64_t start = 0; start < count; start += BLOCK_SIZE) {
    for (int index = 0; index < BLOCK_SIZE; index++)
      if (function->unary_reference)
        first[index] = make_from_bits((uint32_t)((start + index) * stride));
      else
        generate_pair(index);
    function->run_kernel();
    for (int index = 0; index < BLOCK_SIZE; index++) {
      float x = first[index], y = second[index];
      /* The kernels do not distinguish signaling NaNs, and glibc's pow and hypot do. */
      double expected = function->unary_reference
                            ? function->unary_reference(x)
                            : function->binary_reference(isnan(x) ? NAN : x, isnan(y) ? NAN : y);
      double error = measure_error(results[index], expected);
      if (error > largest_error)
        largest_error = error, worst_x = x, worst_y = y;
    }
  }
  printf("%-7s %.3f ulp at x = %a, y = %a\n", function->name, largest_error, worst_x, worst_y);
  return largest_error < 1;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: math-kernel-errors STRIDE PAIR_COUNT\n", stderr);
    return 2;
  }
  bool is_correct = true;
  for (size_t index = 0; index < sizeof functions / sizeof *functions; index++)
    is_correct &=
        check_function(&functions[index], strtoull(argv[1], NULL, 10), strtoull(argv[2], NULL, 10));
  return !is_correct;
}
