// No intrinsic is merged with an equal one, moved or dropped if it uses the FS registers, or the
// rounding mode or the float flags in a file that looks at those.
// RUN: %clang -Wall -Werror -O2 %s -o %t && %sim %t
// RUN: %clang -Wall -Werror -O0 %s -o %t && %sim %t
// RUN: q7-clang -Wall -Werror --host -O2 %s -o %t && %t
#include "Inputs/check.h"

enum { NEAREST, TOWARD_ZERO, UPWARD, INEXACT = 1 << 7, ONE = 0x3f800000 };

// A third is 0x3eaaaaaa and two thirds of a place.
static void not_merged(float three) {
  XT_WUR_FCR(TOWARD_ZERO);
  unsigned lower = XT_RFR(XT_RECIP_S(three));
  XT_WUR_FCR(NEAREST);
  EXPECT(XT_RFR(XT_RECIP_S(three)), 0x3eaaaaab);
  EXPECT(lower, 0x3eaaaaaa);
}

static void not_hoisted(float one, int modes) {
  unsigned sum = 0;
  for (int mode = 0; mode < modes; mode++) {
    XT_WUR_FCR(mode);
    sum += XT_RFR(XT_ADD_S(one, 0x1p-30F)) - ONE;
  }
  EXPECT(sum, 1);
}

static void not_sunk(float one, int is_used) {
  XT_WUR_FCR(UPWARD);
  float sum = XT_ADD_S(one, 0x1p-30F);
  XT_WUR_FCR(NEAREST);
  if (is_used)
    EXPECT(XT_RFR(sum), ONE + 1);
}

static void not_dropped(float one) {
  XT_WUR_FSR(0);
  (void)XT_ADD_S(one, 0x1p-30F);
  EXPECT(XT_RUR_FSR(), INEXACT);
}

__attribute__((noinline)) static void set_flag_state(int is_set) { IVP_FS0LTU2NX8(0, is_set); }

static void flag_states_stay_in_their_loop(int trips, int when) {
  int lanes = 0;
  IVP_MOVFSV(0);
  for (int trip = 0; trip < trips; trip++) {
    lanes += IVP_RADDU2NX8(IVP_MOV2NX8UT(1, 0, IVP_BORFS2N()));
    if (trip & when)
      IVP_FS3LTU2NX8(0, 1);
  }
  EXPECT(lanes, 64);
}

__attribute__((noinline)) static void flag_states_change_in_calls(int trips) {
  int lanes = 0;
  for (int trip = 0; trip < trips; trip++) {
    set_flag_state(trip & 1);
    lanes += IVP_RADDU2NX8(IVP_MOV2NX8UT(1, 0, IVP_BORFS2N()));
  }
  EXPECT(lanes, 2 * 64);
}

int main(void) {
  not_merged(hide_value(3));
  not_hoisted(hide_value(1), hide_value(4));
  not_sunk(hide_value(1), hide_value(1));
  not_dropped(hide_value(1));
  flag_states_change_in_calls(hide_value(4));
  flag_states_stay_in_their_loop(hide_value(4), hide_value(2));
  return failures;
}
