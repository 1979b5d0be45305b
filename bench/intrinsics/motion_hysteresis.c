/* Motion detector for a uint16 frame. A pixel turns on when it differs from the previous frame or
   the background by more than its threshold, and stays on down to a Q16 fraction of that. A steady
   decision gains confidence; a flip loses some, unless the previous frame gave the larger
   difference. */
#include "bench.h"

enum { PIXELS = 4096, WORDS = PIXELS / 32, GAIN = 3000, LOSS = 9000 };
typedef struct {
  uint16_t previous[PIXELS], background[PIXELS], threshold[PIXELS];
} Model;
typedef struct {
  int16_t confidence[PIXELS];
  uint32_t on[WORDS], may_learn[WORDS]; /* may_learn: off, or only just on */
  uint16_t weakest_on, strongest_off;
} State;

#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>

#define AT(type, array, i) (((type *)(array))[i])

KERNEL void motion_hysteresis(State *restrict now, const State *restrict old,
                              const Model *restrict model, const uint16_t *restrict frame,
                              uint16_t fraction, int n) {
  xb_vecNx16U weakest_on = UINT16_MAX, strongest_off = 0;
  for (int i = 0; i < n / 32; i++) {
    xb_vecNx16U x = AT(xb_vecNx16U, frame, i), high = AT(xb_vecNx16U, model->threshold, i);
    xb_vecNx16U low = xb_vecNx16_rtor_xb_vecNx16U(IVP_PACKMNX48(IVP_MULUUNX16(high, fraction)));
    xb_vecNx16U recent, lasting, change;
    vboolN unused, sudden, was_on = AT(vboolN, old->on, i);
    IVP_BABSSUBUNX16(unused, recent, x, AT(xb_vecNx16U, model->previous, i));
    IVP_BABSSUBUNX16(unused, lasting, x, AT(xb_vecNx16U, model->background, i));
    IVP_BMAXUNX16(sudden, change, recent, lasting);
    vboolN on = IVP_ORBN(IVP_LTUNX16(high, change), IVP_ANDBN(was_on, IVP_LEUNX16(low, change)));
    vboolN flipped = IVP_XORBN(on, was_on);

    xb_vecNx16 confidence = AT(xb_vecNx16, old->confidence, i);
    IVP_ADDSNX16T(confidence, confidence, GAIN, IVP_NOTBN(flipped));
    IVP_SUBSNX16T(confidence, confidence, LOSS, IVP_ANDNOTBN(flipped, sudden));
    IVP_MINUNX16T(weakest_on, weakest_on, change, on);
    IVP_MAXUNX16T(strongest_off, strongest_off, change, IVP_NOTBN(on));
    AT(xb_vecNx16, now->confidence, i) = confidence;
    AT(vboolN, now->on, i) = on;
    AT(vboolN, now->may_learn, i) = IVP_ORNOTBN(flipped, on);
  }
  now->weakest_on = IVP_RMINUNX16(weakest_on);
  now->strongest_off = IVP_RMAXUNX16(strongest_off);
}
#else
static int distance(int a, int b) { return a > b ? a - b : b - a; }

KERNEL void motion_hysteresis(State *restrict now, const State *restrict old,
                              const Model *restrict model, const uint16_t *restrict frame,
                              uint16_t fraction, int n) {
  now->weakest_on = UINT16_MAX, now->strongest_off = 0;
  for (int w = 0; w < n / 32; w++)
    now->on[w] = now->may_learn[w] = 0;
  for (int i = 0; i < n; i++) {
    int recent = distance(frame[i], model->previous[i]),
        lasting = distance(frame[i], model->background[i]);
    uint32_t change = recent > lasting ? recent : lasting, high = model->threshold[i];
    uint32_t was_on = old->on[i / 32] >> i % 32 & 1;
    uint32_t on = was_on ? change >= high * fraction >> 16 : change > high;
    int step = on == was_on ? GAIN : recent > lasting ? 0 : -LOSS;
    now->confidence[i] = (int16_t)clamp(old->confidence[i] + step, INT16_MIN, INT16_MAX);
    now->on[i / 32] |= on << i % 32;
    now->may_learn[i / 32] |= (uint32_t)!(on && was_on) << i % 32;
    if (on && change < now->weakest_on)
      now->weakest_on = (uint16_t)change;
    if (!on && change > now->strongest_off)
      now->strongest_off = (uint16_t)change;
  }
}
#endif

void run(void) { motion_hysteresis(OUT, IN0, IN1, IN2, 45000, N / 32 * 32); }
