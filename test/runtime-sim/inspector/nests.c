// Nests: their cycles and bound, trip counts, and which version of a loop ran.
// RUN: %clang -O2 -g %s -o %t && %sim --profile=%t.profile %t
// RUN: q7-bundles %t --profile=%t.profile --json -o %t.json
// RUN: python3 %S/Inputs/check_nests.py %t.json
#include <stdint.h>
#include <xtensa/tie/xt_ivpn.h>

#define KERNEL __attribute__((noinline)) void
enum { SIZE = 32, PITCH = 4096 };
volatile int one = 1;
int16_t input[SIZE * PITCH] __attribute__((aligned(64))),
    output[SIZE * PITCH] __attribute__((aligned(64)));
int32_t products[SIZE * SIZE];

KERNEL invert(int16_t *out, const int16_t *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = ~in[i];
}

KERNEL invert_in_order(int16_t *out, const int16_t *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = in[i] ^ 0x5555;
}

KERNEL multiply(int32_t *restrict out, const int8_t *a, const int8_t *b, int size) {
  for (int i = 0; i < size; i++)
    for (int j = 0; j < size; j++) {
      int32_t sum = 0;
      for (int k = 0; k < size; k++)
        sum += a[i * size + k] * b[k * size + j];
      out[i * size + j] = sum;
    }
}

KERNEL scale_tile(int16_t *restrict out, const int16_t *in, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      out[y * PITCH + x] = (in[y * PITCH + x] * 77 + in[y * PITCH + x + 1] * 51) >> 7;
}

// The volatile read keeps the rows apart.
KERNEL square_rows(xb_vecNx16 *out, const xb_vecNx16 *in, int width, int height) {
  for (int y = 0; y < height * one; y++)
    for (int x = 0; x < width; x++) {
      xb_vecNx16 square = IVP_PACKLNX48(IVP_MULNX16(in[y * 128 + x], in[y * 128 + x]));
      out[y * 128 + x] = IVP_PACKLNX48(IVP_MULNX16(square, square));
    }
}

int main(void) {
  invert(output, input, 4096 * one);
  invert_in_order(output + 1, output, 1000 * one);
  multiply(products, (int8_t *)input, (int8_t *)output, SIZE * one);
  scale_tile(output, input, 96 * one, SIZE * one);
  square_rows((xb_vecNx16 *)output, (xb_vecNx16 *)input, 2 * one, SIZE * one);
}
