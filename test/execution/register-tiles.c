// The sums of a register tile equal those of scalar loops, at every short length, beside a guard
// page, and at lengths at which extreme values would overflow an accumulator.
//
// RUN: q7-clang -O2 -I%S/../.. -Rpass=loop-vectorize %s -o %t 2>&1 | FileCheck %s
// RUN: q7-sim %t
// RUN: q7-clang -O2 -I%S/../.. -mllvm -q7-vectorize-plan=1 %s -o %t && q7-sim %t
//
// CHECK: vectorization width: 64, estimated II: {{[0-9]|1[0-9]}})

#include "Inputs/guard.h"
#include <stdint.h>
#include <string.h>

enum { PAGE_BYTES = 4096, DATA_BYTES = 10 * PAGE_BYTES, MAX_SUMS = 24, ROW_DISTANCE = 3 };

static _Alignas(PAGE_BYTES) uint8_t memory[DATA_BYTES + PAGE_BYTES];
static int failure_count;

#define MULTIPLY_TILE(name, Row, Column, Sum, row_count, column_count, pragma)                     \
  __attribute__((noinline)) void name(uint32_t *out, const Row *a, const Column *w, int depth) {   \
    Sum sums[row_count][column_count] = {{7}};                                                     \
    _Pragma(pragma) for (int k = 0; k < depth; k++)                                                \
        _Pragma("unroll") for (int row = 0; row < (row_count); row++)                              \
            _Pragma("unroll") for (int column = 0; column < (column_count); column++)              \
                sums[row][column] +=                                                               \
        1U * a[row * ROW_DISTANCE + k] * w[k * (column_count) + column];                           \
    _Pragma("unroll") for (int index = 0; index < (row_count) * (column_count); index++)           \
        out[index] = sums[index / (column_count)][index % (column_count)];                         \
  }

#define TILE(name, Row, Column, Sum, row_count, column_count)                                      \
  MULTIPLY_TILE(multiply_##name, Row, Column, Sum, row_count, column_count, "nounroll")            \
  MULTIPLY_TILE(compute_expected_##name, Row, Column, Sum, row_count, column_count,                \
                "clang loop vectorize(disable)")                                                   \
  static void check_##name(int depth) {                                                            \
    uint32_t actual[MAX_SUMS] = {0}, expected[MAX_SUMS] = {0};                                     \
    const Column *w = (const Column *)(memory + DATA_BYTES) - depth * (column_count);              \
    multiply_##name(actual, (const Row *)memory + 1, w, depth);                                    \
    compute_expected_##name(expected, (const Row *)memory + 1, w, depth);                          \
    failure_count += memcmp(actual, expected, sizeof actual) != 0;                                 \
  }

TILE(signed_bytes, int8_t, int8_t, uint32_t, 3, 4)
TILE(unsigned_bytes, uint8_t, uint8_t, uint32_t, 3, 8)
TILE(mixed_bytes, uint8_t, int8_t, uint16_t, 1, 2)
TILE(halfwords, int16_t, uint16_t, uint32_t, 2, 4)

static void check_tiles(int depth) {
  check_signed_bytes(2 * depth);
  check_unsigned_bytes(depth);
  check_mixed_bytes(depth);
  check_halfwords(depth);
}

int main(void) {
  protect_page(memory + DATA_BYTES);
  uint32_t state = 1;
  for (int index = 0; index < DATA_BYTES; index++)
    memory[index] = (state = state * 1664525 + 1013904223) >> 24;
  for (int depth = 0; depth < 135; depth++)
    check_tiles(depth);
  for (int byte = 0x80; byte <= 0xff; byte += 0x7f) {
    memset(memory, byte, DATA_BYTES);
    check_tiles(5000);
  }
  return failure_count != 0;
}
