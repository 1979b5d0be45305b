// A pipelined loop sets SAR once, ahead of the loop. Whatever else the outer loop does to SAR must
// not reach the inner loop's shifts.
// RUN: %same_as_host -O2 -O3 -Os

#include <stdint.h>
#include <stdio.h>

enum { OUTPUT_COUNT = 8, TAP_COUNT = 32 };

static int32_t input[OUTPUT_COUNT + TAP_COUNT], taps[TAP_COUNT], output[OUTPUT_COUNT];
static volatile int output_count = OUTPUT_COUNT, tap_count = TAP_COUNT;

static inline int32_t shift_by_constant(int64_t sum, int index) {
  (void)index;
  return (int32_t)(sum >> 17);
}

static inline int32_t shift_by_index(int64_t sum, int index) { return (int32_t)sum >> index; }

// As in code for GCC, the statement does not list SAR as a clobber.
static inline int32_t shift_in_assembly(int64_t sum, int index) {
  int32_t value = (int32_t)sum;
#ifdef __XTENSA__
  __asm__("ssr %1; sra %0, %0" : "+a"(value) : "a"(index));
#else
  value >>= index;
#endif
  return value;
}

#define DEFINE_FILTER(scale)                                                                       \
  __attribute__((noinline)) static void filter_and_##scale(int row_count, int column_count) {      \
    for (int i = 0; i < row_count; i++) {                                                          \
      int64_t sum = 0;                                                                             \
      for (int j = 0; j < column_count; j++)                                                       \
        sum += ((int64_t)input[i + j] * taps[j]) >> 14;                                            \
      output[i] = scale(sum, i);                                                                   \
    }                                                                                              \
  }
DEFINE_FILTER(shift_by_constant)
DEFINE_FILTER(shift_by_index)
DEFINE_FILTER(shift_in_assembly)

static void print_output(void) {
  for (int i = 0; i < OUTPUT_COUNT; i++)
    printf("%d\n", (int)output[i]);
}

int main(void) {
  for (int i = 0; i < OUTPUT_COUNT + TAP_COUNT; i++)
    input[i] = (i * 7919 % 1001 - 500) * 1000003;
  for (int j = 0; j < TAP_COUNT; j++)
    taps[j] = (j + 1) * 3000017;
  filter_and_shift_by_constant(output_count, tap_count);
  print_output();
  filter_and_shift_by_index(output_count, tap_count);
  print_output();
  filter_and_shift_in_assembly(output_count, tap_count);
  print_output();
  return 0;
}
