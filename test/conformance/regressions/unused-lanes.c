// Shift and pack amounts stay in their established ranges in lanes whose results are unused.
// same-as-host.sh fails on the simulator's warning.
// RUN: %same_as_host -O0 -O2 '-O2 -fno-vectorize'
#include <stdint.h>
#include <stdio.h>

#define NOINLINE __attribute__((noinline))
enum { LENGTH = 150 };

// Short vectors occupy the low lanes of a register.
#define SHIFT_SHORT_VECTOR(name, lane)                                                             \
  typedef lane name##_vector __attribute__((vector_size(4 * sizeof(lane))));                       \
  NOINLINE void name(name##_vector *values, const name##_vector *amounts) {                        \
    *values = (*values >> (*amounts - 100)) ^ (*values << (*amounts - 101));                       \
  }
SHIFT_SHORT_VECTOR(shift_4x8, uint8_t)
SHIFT_SHORT_VECTOR(shift_4x16, int16_t)
SHIFT_SHORT_VECTOR(shift_4x32, uint32_t)

// Each amount is valid only where the condition holds, or only up to the last iteration.
#define LOOP(name, lane, expression)                                                               \
  NOINLINE void name##_loop(lane *restrict output, const lane *a, const lane *b, int scalar,       \
                            int count) {                                                           \
    for (int i = 0; i < count; i++) {                                                              \
      lane value = a[i], amount = b[i];                                                            \
      output[i] = (expression);                                                                    \
    }                                                                                              \
  }                                                                                                \
  static void name(int count) {                                                                    \
    static lane output[LENGTH], a[LENGTH], b[LENGTH];                                              \
    for (volatile int i = 0; i < LENGTH; i++)                                                      \
      a[i] = i * 2654435761u >> 7, b[i] = i % 3 ? i % 8 : 100 + i;                                 \
    name##_loop(output, a, b, large_amount, count);                                                \
    uint32_t hash = 0;                                                                             \
    for (int i = 0; i < count; i++)                                                                \
      hash = hash * 31 + output[i];                                                                \
    printf(#name " %x\n", (unsigned)hash);                                                         \
  }

static volatile int large_amount = 1000, short_count = 7;

LOOP(shift_left_32, uint32_t, amount < 32 ? value << amount : 1)
LOOP(shift_right_32, uint32_t, amount < 32 ? value >> amount : 1)
LOOP(shift_right_16, uint16_t, amount < 16 ? value >> amount : 1)
LOOP(shift_left_8, uint8_t, amount < 8 ? value << amount : 1)
LOOP(shift_by_index, uint32_t, value >> (30 - 5 * i))
LOOP(shift_by_scalar, uint32_t, amount > 500 ? value >> scalar : 1)
LOOP(pack_16, int16_t, amount < 16 ? (value * value) >> amount : 1)
LOOP(pack_8, uint8_t, amount < 8 ? (value * value) >> (amount & 127) : 1)
LOOP(pack_by_scalar, int16_t, amount > 500 ? (value * amount) >> scalar : 1)
LOOP(pack_64, int32_t, amount < 32 ? ((int64_t)value * value) >> amount : 1)

int main(void) {
  shift_4x8_vector bytes = {1, 2, 3, 4}, byte_amounts = {101, 102, 103, 104};
  shift_4x16_vector shorts = {1, 2, 3, 4}, short_amounts = {101, 102, 103, 104};
  shift_4x32_vector words = {1, 2, 3, 4}, word_amounts = {101, 102, 103, 104};
  shift_4x8(&bytes, &byte_amounts);
  shift_4x16(&shorts, &short_amounts);
  shift_4x32(&words, &word_amounts);
  printf("%d %d %d\n", bytes[3], shorts[2], (int)words[1]);
  shift_left_32(LENGTH), shift_right_32(LENGTH), shift_right_16(LENGTH), shift_left_8(LENGTH);
  shift_by_index(short_count), shift_by_scalar(LENGTH);
  pack_16(LENGTH), pack_8(LENGTH), pack_by_scalar(LENGTH), pack_64(LENGTH);
}
