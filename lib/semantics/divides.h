/* Long division on magnitudes, sixteen at a time. */
#ifndef Q7_LIB_SEMANTICS_DIVIDES_H
#define Q7_LIB_SEMANTICS_DIVIDES_H

/* The dividend's unused bits wait at the top of the quotient. The remainder has the low 16 bits of
   its lane. Where the hardware keeps the signs is not established. */
typedef struct {
  u32x16 quotient, remainder;
} division;

enum { NEGATIVE_REMAINDER = 1 << 16, NEGATIVE_QUOTIENT = 1 << 17 };
enum { SHORT_DIVIDEND, LONG_DIVIDEND, FRACTION };

INLINED division start_division(u32x16 dividend, __attribute__((unused)) u32x16 divisor, int kind) {
  if (kind == FRACTION)
    return (division){.remainder = dividend};
  return (division){.quotient = kind == SHORT_DIVIDEND ? dividend << 16 : dividend};
}

INLINED division start_division(s32x16 dividend, s32x16 divisor, int kind) {
  division state = start_division((u32x16)magnitude(dividend), (u32x16)divisor, kind);
  state.remainder |= (u32x16)((dividend < 0) & NEGATIVE_REMAINDER) |
                     (u32x16)(((dividend ^ divisor) < 0) & NEGATIVE_QUOTIENT);
  return state;
}

SHARED division run_division_step(division state, u32x16 divisor) {
  u32x16 quotient = state.quotient, remainder = state.remainder & 0xffff;
  for (int bit = 0; bit < 4; bit++) {
    remainder = remainder << 1 | quotient >> 31;
    u32x16 fits = remainder >= divisor;
    remainder -= divisor & fits;
    quotient = quotient << 1 | (fits & 1);
  }
  return (division){quotient, (state.remainder & 0xffff0000) | (remainder & 0xffff)};
}

INLINED division run_division_step(division state, s32x16 divisor) {
  return run_division_step(state, (u32x16)magnitude(divisor));
}

INLINED division restore_signs(division state) {
  return (division){
      select_lanes((state.remainder & NEGATIVE_QUOTIENT) != 0, -state.quotient, state.quotient),
      select_lanes((state.remainder & NEGATIVE_REMAINDER) != 0, -state.remainder, state.remainder)};
}

INLINED u16x32 spread_to_alternate_lanes(u32x16 values, int odd) {
  return odd ? values << 16 : values & 0xffff;
}

#endif
