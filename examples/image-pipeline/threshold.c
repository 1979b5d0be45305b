/* Intrinsics, for any length and alignment: the loads and stores stop at the end of the data. */
#include "filters.h"
#include <xtensa/tie/xt_ivpn.h>

void threshold(uint8_t *restrict out, const uint8_t *restrict in, int count, uint8_t level) {
  const xb_vec2Nx8U *from = (const xb_vec2Nx8U *)in;
  xb_vec2Nx8U *to = (xb_vec2Nx8U *)out;
  valign loading = IVP_LA2NX8U_PP(from), storing = IVP_ZALIGN();
  for (int left = count; left > 0; left -= 64) {
    xb_vec2Nx8U pixels;
    IVP_LAV2NX8U_XP(pixels, loading, from, left);
    pixels = IVP_MOV2NX8UT(255, 0, IVP_LTU2NX8U(level, pixels));
    IVP_SAV2NX8U_XP(pixels, storing, to, left);
  }
  IVP_SAPOS2NX8U_FP(storing, to);
}
