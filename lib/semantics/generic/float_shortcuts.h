/* Shortcuts: the host's arithmetic in a roomier type, rounded to nearest. Each gives up, changing
   nothing, unless it is sure of every lane's result and flags. */

#define HOST_FLOAT VECTOR_OF(f, ROOMY_BITS, COUNT)
#define ROOMY_UNSIGNED VECTOR_OF(u, ROOMY_BITS, COUNT)
#define ROOMY_LANE __typeof__((ROOMY_UNSIGNED){0}[0])
#define DROPPED_BITS (ROOMY_FRACTION_BITS - FRACTION_BITS)
#define HALFWAY ((ROOMY_LANE)1 << (DROPPED_BITS - 1))
#define ROOMY_ONE ((~(ROOMY_LANE)0 >> 2) & -((ROOMY_LANE)1 << ROOMY_FRACTION_BITS))
#define REBIAS (ROOMY_ONE - ((ROOMY_LANE)ONE_BITS << DROPPED_BITS))

INLINED SIGNED is_not_finite(V a) { return (a & INFINITE_BITS) == INFINITE_BITS; }

/* Rounding a value that is already rounded is safe unless it lies exactly halfway. */
INLINED bool try_round_result(q7_context *unit, uint64_t mask, V *d, HOST_FLOAT value,
                              SIGNED is_exact, SIGNED gives_up, bool is_quiet) {
  ROOMY_UNSIGNED bits = (ROOMY_UNSIGNED)value, size = bits << 1 >> 1;
  ROOMY_UNSIGNED rounded =
      (size - REBIAS + (HALFWAY - 1) + (bits >> DROPPED_BITS & 1)) >> DROPPED_BITS;
  V dropped = CONVERT(bits, V) & (LANE)(2 * HALFWAY - 1);
  SIGNED is_zero = CONVERT(size == 0, SIGNED);
  SIGNED is_normal =
      CONVERT(rounded - (SMALLEST_NORMAL + 1) < INFINITE_BITS - (SMALLEST_NORMAL + 1), SIGNED);
  gives_up |= ~(is_normal | is_zero) | ((dropped == (LANE)HALFWAY) & ~is_exact);
  if (has_active_lane(pack_mask(gives_up) & mask, BYTES) ||
      (!is_quiet && unit->rounding != Q7_NEAREST))
    return false;
  raise_flag_if(unit, is_quiet ? 0 : Q7_INEXACT, (dropped != 0) | ~is_exact, mask);
  V sign = CONVERT(bits >> (ROOMY_BITS - BITS), V) & SIGN_BIT;
  *d = blend(mask, sign | (CONVERT(rounded, V) & ~(V)is_zero), *d);
  return true;
}

SHARED bool fuse_in_host_type(q7_context *unit, uint64_t mask, V *d, V addend, V a, V b,
                              bool is_quiet) {
  HOST_FLOAT term = widen_to_host_float(addend),
             product = widen_to_host_float(a) * widen_to_host_float(b), sum = term + product;
  SIGNED is_exact = CONVERT((sum - term == product) & (sum - product == term), SIGNED);
  return try_round_result(unit, mask, d, sum, is_exact,
                          is_not_finite(addend) | is_not_finite(a) | is_not_finite(b), is_quiet);
}

INLINED bool try_fuse_product(q7_context *unit, uint64_t mask, V *d, V addend, V a, V b,
                              bool is_quiet) {
#if BITS == 32 && defined(__FMA__)
  /* Once Inexact is set, an ordinary result can change no flag, and the host's own will do. */
  if (is_quiet || (unit->flags & Q7_INEXACT && unit->rounding == Q7_NEAREST)) {
    V result = compute_host_fma(mask, a, b, addend), size = result & MAGNITUDE;
    SIGNED is_ordinary =
        (size - (SMALLEST_NORMAL + 1) < INFINITE_BITS - (SMALLEST_NORMAL + 1)) |
        ((size == 0) & ((addend & MAGNITUDE) == 0) & (minimum(a & MAGNITUDE, b & MAGNITUDE) == 0));
    if (mask == FIRST_LANE ? is_ordinary[0]
                           : !has_active_lane(~pack_mask(is_ordinary) & mask, BYTES)) {
      *d = blend(mask, result, *d);
      return true;
    }
  }
#endif
  V result = *d; /* so that *d can stay in a host register */
  bool succeeded = fuse_in_host_type(unit, mask, &result, addend, a, b, is_quiet);
  *d = result;
  return succeeded;
}

#define SHORTCUT(name)                                                                             \
  INLINED bool quick_##name(q7_context *unit, uint64_t mask, V *d, V a, V b, int n)

SHORTCUT(add) { return try_fuse_product(unit, mask, d, a, b, SPLAT(ONE_BITS), false); }
SHORTCUT(subtract) {
  return try_fuse_product(unit, mask, d, a, b ^ SIGN_BIT, SPLAT(ONE_BITS), false);
}
SHORTCUT(multiply) { return try_fuse_product(unit, mask, d, SPLAT(SIGN_BIT), a, b, false); }
SHORTCUT(one_minus_product) {
  return try_fuse_product(unit, mask, d, SPLAT(ONE_BITS), a ^ SIGN_BIT, b, false);
}
SHORTCUT(add_product) { return try_fuse_product(unit, mask, d, *d, a, b, false); }
SHORTCUT(subtract_product) { return try_fuse_product(unit, mask, d, *d, a ^ SIGN_BIT, b, false); }
SHORTCUT(add_product_quietly) { return try_fuse_product(unit, mask, d, *d, a, b, true); }
SHORTCUT(subtract_product_quietly) {
  return try_fuse_product(unit, mask, d, *d, a ^ SIGN_BIT, b, true);
}

#define POWER_OF_TWO(n)                                                                            \
  ((HOST_FLOAT)((ROOMY_UNSIGNED){0} + (ROOMY_ONE + ((ROOMY_LANE)(n) << ROOMY_FRACTION_BITS))))

SHARED bool try_convert_from_integers(q7_context *unit, uint64_t mask, V *d, V a, int n,
                                      bool is_signed) {
  HOST_FLOAT value = is_signed ? CONVERT((SIGNED)a, HOST_FLOAT) : CONVERT(a, HOST_FLOAT);
  return try_round_result(unit, mask, d, value * POWER_OF_TWO(-n), ~(SIGNED){0}, (SIGNED){0},
                          false);
}

/* Covers what fits a signed lane. */
SHARED bool try_convert_to_integers(q7_context *unit, uint64_t mask, V *d, V a, int n,
                                    bool is_signed) {
  LANE limit = ONE_BITS + (BITS - 1 - n) * SMALLEST_NORMAL;
  SIGNED fits = (is_signed ? a & MAGNITUDE : a) < limit;
  if (has_active_lane(~pack_mask(fits) & mask, BYTES))
    return false;
  HOST_FLOAT value = widen_to_host_float(a & (V)fits) * POWER_OF_TWO(n);
  SIGNED whole = CONVERT(value, SIGNED);
  raise_flag_if(unit, Q7_INEXACT, CONVERT(CONVERT(whole, HOST_FLOAT) != value, SIGNED), mask);
  *d = blend(mask, (V)whole, *d);
  return true;
}

SHORTCUT(from_signed) { return try_convert_from_integers(unit, mask, d, a, n, true); }
SHORTCUT(from_unsigned) { return try_convert_from_integers(unit, mask, d, a, n, false); }
SHORTCUT(to_signed) { return try_convert_to_integers(unit, mask, d, a, n, true); }
SHORTCUT(to_unsigned) { return try_convert_to_integers(unit, mask, d, a, n, false); }
