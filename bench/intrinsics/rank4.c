/* Ranks four planes of uint8 costs at every pixel with a stable sorting network. Writes the lower
   median, and the four plane numbers from cheapest to dearest in two bits each. */
#include "bench.h"

enum { PLANE = 8192 };

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

/* Orders entries i and i + 1. Equal costs stay where they are. */
static inline void exchange(xb_vec2Nx8U *cost, xb_vec2Nx8 *plane, int i) {
  xb_vec2Nx8U a = cost[i], b = cost[i + 1];
  xb_vec2Nx8 p = plane[i], q = plane[i + 1];
  vbool2N swap;
  IVP_BMINU2NX8(swap, cost[i], b, a);
  cost[i + 1] = IVP_MAXU2NX8(a, b);
  plane[i] = IVP_MOV2NX8T(q, p, swap);
  plane[i + 1] = IVP_MOV2NX8T(p, q, swap);
}

KERNEL void rank4(uint8_t *restrict median, uint8_t *restrict ranking,
                  const uint8_t *restrict costs, int n) {
  const xb_vec2Nx8U *src = (const xb_vec2Nx8U *)costs;
  xb_vec2Nx8U *medians = (xb_vec2Nx8U *)median;
  xb_vec2Nx8 *rankings = (xb_vec2Nx8 *)ranking;
  valign store_median = IVP_ZALIGN(), store_ranking = IVP_ZALIGN();

  for (int left = n; left > 0; left -= 64, src++) {
    xb_vec2Nx8U cost[4];
    xb_vec2Nx8 plane[4];
    for (int p = 0; p < 4; p++)
      cost[p] = src[p * PLANE / 64], plane[p] = p;
    for (int pass = 0; pass < 2; pass++) {
      exchange(cost, plane, 0);
      exchange(cost, plane, 2);
      exchange(cost, plane, 1);
    }
    xb_vec2Nx8 best = IVP_ADD2NX8(plane[0], IVP_SLLI2NX8(plane[1], 2));
    xb_vec2Nx8 worst = IVP_ADD2NX8(plane[2], IVP_SLLI2NX8(plane[3], 2));
    IVP_SAV2NX8U_XP(cost[1], store_median, medians, left);
    IVP_SAV2NX8_XP(IVP_ADD2NX8(best, IVP_SLLI2NX8(worst, 4)), store_ranking, rankings, left);
  }
  IVP_SAPOS2NX8U_FP(store_median, medians);
  IVP_SAPOS2NX8_FP(store_ranking, rankings);
}
#else
KERNEL void rank4(uint8_t *restrict median, uint8_t *restrict ranking,
                  const uint8_t *restrict costs, int n) {
  for (int i = 0; i < n; i++) {
    ranking[i] = 0;
    for (int p = 0; p < 4; p++) {
      int mine = costs[p * PLANE + i], rank = 0;
      for (int q = 0; q < 4; q++)
        rank += q < p ? costs[q * PLANE + i] <= mine : costs[q * PLANE + i] < mine;
      ranking[i] |= p << 2 * rank;
      if (rank == 1)
        median[i] = (uint8_t)mine;
    }
  }
}
#endif

void run(void) { rank4(OUT, (uint8_t *)OUT + 2 * N, IN0, 2 * N); }
