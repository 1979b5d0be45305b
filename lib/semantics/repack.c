/* How the three lane widths overlay one accumulator: two lanes of 24 bits make one of 48, and two
   of those a 96-bit cell, which holds a 64-bit lane under 32 zeros. */

#include "lib/semantics/state.h"

static const uint64_t low_24 = (UINT64_C(1) << 24) - 1, low_48 = (UINT64_C(1) << 48) - 1;

static uint64_t get_lane48(const q7_accumulator *w, int i) {
  switch (w->width) {
  case Q7_LANES_24:
    return (uint64_t)w->lanes24[2 * i + 1] << 24 | (w->lanes24[2 * i] & low_24);
  case Q7_LANES_48:
    return w->lanes48[i];
  default:
    return w->lanes64[i / 2] >> i % 2 * 48;
  }
}

const q7_accumulator *q7_repack_accumulator(q7_context *unit, const q7_accumulator *from,
                                            q7_lane_width width) {
  q7_accumulator *to = &unit->repacked;
  to->width = width;
  if (width == Q7_LANES_24)
    for (int i = 0; i < 32; i++) {
      uint64_t pair = get_lane48(from, i);
      to->lanes24[2 * i] = pair;
      to->lanes24[2 * i + 1] = pair >> 24;
    }
  else if (width == Q7_LANES_48)
    for (int i = 0; i < 32; i++)
      to->lanes48[i] = get_lane48(from, i);
  else
    for (int i = 0; i < 16; i++)
      to->lanes64[i] = get_lane48(from, 2 * i + 1) << 48 | (get_lane48(from, 2 * i) & low_48);
  return to;
}
