/* Finds the highest and lowest sample of each record and where each first occurs. The noisy low
   byte is ignored, so ties are common. Records follow one another without padding. */
#include "bench.h"

typedef struct {
  int16_t high, high_at, low, low_at;
} Peaks;

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

static const int16_t LANES[32]
    __attribute__((aligned(64))) = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

KERNEL void peak_search(Peaks *restrict out, const int16_t *restrict in, int records, int n) {
  const xb_vecNx16 *src = (const xb_vecNx16 *)in;
  valign load = IVP_LANX16_PP(src);
  vboolN tail = IVP_LTRSN(n % 32);

  for (int r = 0; r < records; r++) {
    xb_vecNx16 x, at = *(const xb_vecNx16 *)LANES;
    xb_vecNx16 high = INT16_MIN, high_at = 0, low = INT16_MAX, low_at = 0;
    for (int i = 0; i < n / 32; i++) {
      vboolN rose, fell;
      IVP_LANX16_IP(x, load, src);
      x = IVP_SRAINX16(x, 8);
      IVP_BMAXNX16(rose, high, x, high);
      IVP_BMINNX16(fell, low, x, low);
      high_at = IVP_MOVNX16T(at, high_at, rose);
      low_at = IVP_MOVNX16T(at, low_at, fell);
      at = IVP_ADDNX16(at, 32);
    }
    IVP_LAVNX16_XP(x, load, src, 2 * (n % 32));
    x = IVP_SRAINX16(x, 8);
    high_at = IVP_MOVNX16T(at, high_at, IVP_ANDBN(tail, IVP_LTNX16(high, x)));
    low_at = IVP_MOVNX16T(at, low_at, IVP_ANDBN(tail, IVP_LTNX16(x, low)));
    IVP_MAXNX16T(high, high, x, tail);
    IVP_MINNX16T(low, low, x, tail);

    xb_int16 highest = IVP_RMAXNX16(high), lowest = IVP_RMINNX16(low);
    out[r].high = highest;
    out[r].high_at = IVP_RMINNX16T(high_at, IVP_EQNX16(high, highest));
    out[r].low = lowest;
    out[r].low_at = IVP_RMINNX16T(low_at, IVP_EQNX16(low, lowest));
  }
}
#else
KERNEL void peak_search(Peaks *restrict out, const int16_t *restrict in, int records, int n) {
  for (int r = 0; r < records; r++, in += n) {
    int high_at = 0, low_at = 0;
    for (int i = 1; i < n; i++) {
      if (in[i] >> 8 > in[high_at] >> 8)
        high_at = i;
      if (in[i] >> 8 < in[low_at] >> 8)
        low_at = i;
    }
    out[r] = (Peaks){in[high_at] >> 8, high_at, in[low_at] >> 8, low_at};
  }
}
#endif

void run(void) {
  peak_search(OUT, IN0, 2, 2 * N);
  peak_search((Peaks *)OUT + 2, (int16_t *)IN2 + 23, 1, 55); /* both peaks lie in the tail */
}
