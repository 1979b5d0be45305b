/* Reductions over the lanes that a mask picks. */

INLINED int32_t reduce_sum(V a, uint64_t mask) {
  return __builtin_reduce_add(CONVERT(blend(mask, a, (V){0}), VECTOR_OF(u, 32, COUNT)));
}

INLINED LANE reduce_saturated_sum(V a, uint64_t mask) {
  return clamp(reduce_sum(a, mask), LOWEST, HIGHEST);
}

INLINED LANE reduce_maximum(V a, uint64_t mask) {
  return __builtin_reduce_max(blend(mask, a, (V){0} + LOWEST));
}

INLINED LANE reduce_minimum(V a, uint64_t mask) {
  return __builtin_reduce_min(blend(mask, a, (V){0} + HIGHEST));
}
