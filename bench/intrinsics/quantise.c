/* Dead-zone quantizer for blocks of 32 transform coefficients, with a scale and a shift (20 to 27)
   for each frequency. Writes the level, a token for the entropy coder (bit length on top, then the
   magnitude, inverted if negative) and how many levels of each frequency are not zero. */
#include "bench.h"

enum { BLOCK = 32 };
typedef struct {
  uint16_t scale[BLOCK];
  int16_t coarseness[BLOCK];
} Table;

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

KERNEL void quantise(int16_t *restrict levels, uint16_t *restrict tokens, int16_t *restrict used,
                     const int16_t *restrict in, const Table *restrict table, int dead_zone,
                     int blocks) {
  xb_vecNx16U scale = *(const xb_vecNx16U *)table->scale;
  xb_vecNx16 shift = IVP_ADDNX16(IVP_ANDNX16(*(const xb_vecNx16 *)table->coarseness, 7), 20),
             count = 0;

  for (int b = 0; b < blocks; b++) {
    xb_vecNx16 x = ((const xb_vecNx16 *)in)[b], magnitude;
    vboolN unused, negative = IVP_LTNX16(x, 0);
    IVP_BABSNX16(unused, magnitude, x);
    xb_vecNx16 level =
        IVP_PACKVNRNX48(IVP_MULUUNX16(xb_vecNx16_rtor_xb_vecNx16U(magnitude), scale), shift);
    level = IVP_MOVNX16T(0, level, IVP_LENX16(level, dead_zone));
    xb_vecNx16 zeros = IVP_NSAUNX16(level), ones = IVP_SRLNX16(-1, zeros), bits = level;
    IVP_ADDNX16T(count, count, 1, IVP_NEQNX16(level, 0));
    IVP_SUBNX16T(bits, ones, level, negative);
    IVP_NEGNX16T(level, level, negative);
    ((xb_vecNx16 *)levels)[b] = level;
    ((xb_vecNx16 *)tokens)[b] = IVP_ADDNX16(IVP_SLLINX16(IVP_SUBNX16(16, zeros), 12), bits);
  }
  *(xb_vecNx16 *)used = count;
}
#else
KERNEL void quantise(int16_t *restrict levels, uint16_t *restrict tokens, int16_t *restrict used,
                     const int16_t *restrict in, const Table *restrict table, int dead_zone,
                     int blocks) {
  for (int f = 0; f < BLOCK; f++)
    used[f] = 0;
  for (int i = 0; i < blocks * BLOCK; i++) {
    int f = i % BLOCK, length = 0;
    int level = (int)((int64_t)in[i] * table->scale[f] / (1 << (20 + (table->coarseness[f] & 7))));
    if (level >= -dead_zone && level <= dead_zone)
      level = 0;
    for (int rest = level; rest; rest /= 2)
      length++;
    levels[i] = (int16_t)level;
    tokens[i] = (uint16_t)(length << 12 | ((level < 0 ? level - 1 : level) & ((1 << length) - 1)));
    used[f] += level != 0;
  }
}
#endif

void run(void) {
  quantise(OUT, (uint16_t *)OUT + 8000, (int16_t *)OUT + 16000, IN0, IN1, 2, N / 16);
}
