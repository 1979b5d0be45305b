/* Multiplies A (rows x depth) by B (depth x 64), all int8, four rows at a time. Writes the product
   twice: as int16 for a residual branch, and through a ReLU as uint8. Depth is a multiple of 4. */
#include "bench.h"

enum { COLUMNS = 64 };

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

static const int16_t ZIP[32]
    __attribute__((aligned(64))) = {0, 32, 1, 33, 2,  34, 3,  35, 4,  36, 5,  37, 6,  38, 7,  39,
                                    8, 40, 9, 41, 10, 42, 11, 43, 12, 44, 13, 45, 14, 46, 15, 47};

static inline void store_row(int16_t *linear, uint8_t *active, int row, xb_vec2Nx24 sum,
                             int shift) {
  xb_vecNx16 *dst = (xb_vecNx16 *)(linear + row * COLUMNS), zip = *(const xb_vecNx16 *)ZIP;
  xb_vecNx16 even = IVP_PACKVR2NX24_0(sum, shift), odd = IVP_PACKVR2NX24_1(sum, shift);
  dst[0] = IVP_SELNX16(odd, even, zip);
  dst[1] = IVP_SELNX16(odd, even, IVP_ADDNX16(zip, 16));
  *(xb_vec2Nx8U *)(active + row * COLUMNS) = IVP_PACKVRU2NX24(sum, shift + 7);
}

KERNEL void gemm_int8(int16_t *restrict linear, uint8_t *restrict active, const int8_t *restrict a,
                      const int8_t *restrict b, int rows, int depth, int shift) {
  int quads = depth / 4;
  for (int row = 0; row < rows; row += 4) {
    const int32_t *a0 = (const int32_t *)a + row * quads, *a1 = a0 + quads, *a2 = a1 + quads,
                  *a3 = a2 + quads;
    const xb_vec2Nx8 *src = (const xb_vec2Nx8 *)b;
    xb_vec2Nx24 sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
    for (int k = 0; k < quads; k++, src += 4) {
      xb_vec2Nx8 b0 = src[0], b1 = src[1], b2 = src[2], b3 = src[3];
      IVP_MULQA2N8XR8(sum0, b3, b2, b1, b0, a0[k]);
      IVP_MULQA2N8XR8(sum1, b3, b2, b1, b0, a1[k]);
      IVP_MULQA2N8XR8(sum2, b3, b2, b1, b0, a2[k]);
      IVP_MULQA2N8XR8(sum3, b3, b2, b1, b0, a3[k]);
    }
    store_row(linear, active, row, sum0, shift);
    store_row(linear, active, row + 1, sum1, shift);
    store_row(linear, active, row + 2, sum2, shift);
    store_row(linear, active, row + 3, sum3, shift);
  }
}
#else
static int round_shift(int v, int shift) { return (v + (1 << (shift - 1))) >> shift; }

KERNEL void gemm_int8(int16_t *restrict linear, uint8_t *restrict active, const int8_t *restrict a,
                      const int8_t *restrict b, int rows, int depth, int shift) {
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < COLUMNS; column++) {
      int sum = 0;
      for (int k = 0; k < depth; k++)
        sum += a[row * depth + k] * b[k * COLUMNS + column];
      *linear++ = (int16_t)clamp(round_shift(sum, shift), INT16_MIN, INT16_MAX);
      *active++ = (uint8_t)clamp(round_shift(sum, shift + 7), 0, UINT8_MAX);
    }
}
#endif

void run(void) { gemm_int8(OUT, (uint8_t *)OUT + 4096, IN0, IN1, 16, N / 8, 3); }
