/* Changes of lane width. Lanes extend by their own signedness. */

/* As accumulator lanes, which are unsigned so that their arithmetic wraps. */
INLINED VECTOR_OF(u, ACCUMULATOR_BITS, COUNT) widen_lanes(V a) {
  return CONVERT(a, VECTOR_OF(u, ACCUMULATOR_BITS, COUNT));
}

#ifdef DOUBLE_BITS
#define DOUBLED VECTOR_OF(SIGN, DOUBLE_BITS, HALF_COUNT)

/* The even or the odd lanes. */
INLINED DOUBLED extract_alternate_lanes(V a, int odd) {
  return shift_left((DOUBLED)a, odd ? 0 : BITS) >> BITS;
}

INLINED DOUBLED extend_half(V a, int high) {
  return CONVERT(high ? LANES_FROM(a, a, HALF_COUNT, HALF_COUNT, 1)
                      : LANES_FROM(a, a, HALF_COUNT, 0, 1),
                 DOUBLED);
}
#endif

#ifdef HALF_BITS
/* Into the low 32 bytes: signed lanes saturate, and unsigned ones wrap. */
INLINED u8x64 halve_lanes(V a) {
  if (IS_SIGNED)
    a = clamp_lanes(a, LOWEST >> HALF_BITS, HIGHEST >> HALF_BITS);
  u8x32 halved = CONVERT(a, VECTOR_OF(u, HALF_BITS, COUNT));
  return LANES_FROM((u8x32){0}, halved, 64, 0, 1);
}
#endif
