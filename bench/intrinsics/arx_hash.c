/* Hashes 64-bit keys, given as two arrays of words: four add-rotate-xor rounds, a folded product
   and a rotation chosen by the data. Also maps each hash to a bucket without dividing. */
#include "bench.h"

enum { ROUNDS = 4 };

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

KERNEL void arx_hash(uint32_t *restrict hash, uint32_t *restrict bucket,
                     const uint32_t *restrict low, const uint32_t *restrict high,
                     const uint32_t *restrict seeds, int buckets, int n) {
  const xb_vecN_2x32v *lows = (const xb_vecN_2x32v *)low, *highs = (const xb_vecN_2x32v *)high;
  xb_vecN_2x32v *hash_dst = (xb_vecN_2x32v *)hash, *bucket_dst = (xb_vecN_2x32v *)bucket,
                seed[ROUNDS];
  valign store_hash = IVP_ZALIGN(), store_bucket = IVP_ZALIGN();
  for (int r = 0; r < ROUNDS; r++)
    seed[r] = (int32_t)seeds[r];

  for (int bytes = 4 * n; bytes > 0; bytes -= 64) {
    xb_vecN_2x32v a = *lows++, b = *highs++;
    for (int r = 0; r < ROUNDS; r++) {
      a = IVP_XORN_2X32(IVP_ADDN_2X32(IVP_ROTRIN_2X32(a, 9), b), seed[r]);
      b = IVP_XORN_2X32(IVP_ROTRIN_2X32(b, 27), a);
    }
    xb_vecN_2x64w product = IVP_MULN_2X32(a, b);
    xb_vecN_2x32v folded = IVP_XORN_2X32(IVP_PACKHN_2X64W(product), IVP_PACKLN_2X64W(product));
    xb_vecN_2x32v h = IVP_ROTRN_2X32(folded, IVP_SRLIN_2X32(b, 27));
    xb_vecN_2x64w scaled = IVP_MULN_2X32(IVP_SRLIN_2X32(h, 1), buckets);
    IVP_SAVN_2X32_XP(h, store_hash, hash_dst, bytes);
    IVP_SAVN_2X32_XP(IVP_PACKVRNRN_2X64W(scaled, 31), store_bucket, bucket_dst, bytes);
  }
  IVP_SAPOSN_2X32_FP(store_hash, hash_dst);
  IVP_SAPOSN_2X32_FP(store_bucket, bucket_dst);
}
#else
static uint32_t rotate_right(uint32_t v, unsigned by) { return v >> by | v << (-by & 31); }

KERNEL void arx_hash(uint32_t *restrict hash, uint32_t *restrict bucket,
                     const uint32_t *restrict low, const uint32_t *restrict high,
                     const uint32_t *restrict seeds, int buckets, int n) {
  for (int i = 0; i < n; i++) {
    uint32_t a = low[i], b = high[i];
    for (int r = 0; r < ROUNDS; r++) {
      a = (rotate_right(a, 9) + b) ^ seeds[r];
      b = rotate_right(b, 27) ^ a;
    }
    uint64_t product = (uint64_t)((int64_t)(int32_t)a * (int32_t)b);
    hash[i] = rotate_right((uint32_t)(product ^ product >> 32), b >> 27);
    bucket[i] = (uint32_t)((uint64_t)(hash[i] / 2) * (uint32_t)buckets / 0x80000000u);
  }
}
#endif

void run(void) { arx_hash(OUT, (uint32_t *)OUT + N, IN0, IN1, IN2, 100003, N); }
