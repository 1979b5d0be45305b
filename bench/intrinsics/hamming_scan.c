/* Radius search among 32-bit hashes kept in pages of 64. Writes a match bitmap for each page, empty
   if the page is deleted, and whether to visit it: it has a match or has not been verified yet. */
#include "bench.h"

enum { PAGE = 64, DELETED = 1, VERIFIED = 2 };

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

/* The four byte counts of a hash are summed into its top byte. */
static inline vboolN_2 is_near(xb_vecN_2x32v hashes, xb_vecN_2x32v query, xb_vecN_2x32v limit) {
  xb_vec2Nx8 differing = IVP_MOV2NX8_FROMN_2X32(IVP_XORN_2X32(hashes, query));
  xb_vecN_2x32v count = IVP_MOVN_2X32_FROM2NX8(IVP_POPC2NX8(differing));
  count = IVP_ADDN_2X32(count, IVP_SLLIN_2X32(count, 8));
  count = IVP_ADDN_2X32(count, IVP_SLLIN_2X32(count, 16));
  return IVP_LTN_2X32(count, limit);
}

KERNEL void hamming_scan(uint64_t *restrict matches, uint8_t *restrict visit,
                         const uint32_t *restrict hashes, const uint8_t *restrict status,
                         uint32_t wanted, int radius, int pages) {
  const xb_vecN_2x32v *src = (const xb_vecN_2x32v *)hashes;
  xb_vecN_2x32v query = (int32_t)wanted, limit = (radius + 1) << 24;

  for (int p = 0; p < pages; p++, src += 4) {
    vboolN front = IVP_JOINBN_2(is_near(src[1], query, limit), is_near(src[0], query, limit));
    vboolN back = IVP_JOINBN_2(is_near(src[3], query, limit), is_near(src[2], query, limit));
    vbool2N near = IVP_JOINBN(back, front);
    vbool1 deleted = IVP_MOVBA1(status[p]), verified = IVP_MOVBA1(status[p] >> 1);
    ((vbool2N *)matches)[p] = IVP_ANDB2N(near, IVP_EXT0IB(IVP_NOTB1(deleted), 64));
    visit[p] = (uint8_t)IVP_MOVAB1(IVP_ORNOTB1(IVP_ANDNOTB1(IVP_RORB2N(near), deleted), verified));
  }
}
#else
KERNEL void hamming_scan(uint64_t *restrict matches, uint8_t *restrict visit,
                         const uint32_t *restrict hashes, const uint8_t *restrict status,
                         uint32_t wanted, int radius, int pages) {
  for (int p = 0; p < pages; p++) {
    matches[p] = 0;
    for (int i = 0; i < PAGE && !(status[p] & DELETED); i++) {
      int distance = 0;
      for (uint32_t bits = hashes[p * PAGE + i] ^ wanted; bits; bits &= bits - 1)
        distance++;
      if (distance <= radius)
        matches[p] |= (uint64_t)1 << i;
    }
    visit[p] = matches[p] != 0 || !(status[p] & VERIFIED);
  }
}
#endif

void run(void) { hamming_scan(OUT, (uint8_t *)OUT + 1024, IN0, IN1, 0x5a3c96e1u, 10, N / 32); }
