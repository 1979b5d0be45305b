/* Requantizes int16 activations to int8, as between two layers of a network: scale each by its
   channel's multiplier, shift with rounding, add the zero point, and give negative values a
   gentler slope (leaky ReLU). The vector kernel is checked against plain C.

   It uses all four core batches: a pack (B10), compares and a predicated add (B03), mask logic
   (B11) and a shift (B12). */
#include <stdint.h>
#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>
#include <xtensa/tie/xt_timer.h>

enum { CHANNELS = 32, COUNT = 1024 * CHANNELS, SHIFT = 20, LEAK = 3, ZERO_POINT = -5 };
enum { LINEAR = 4 /* the first channels have no activation */ };

__attribute__((noinline)) void requantize(int8_t *restrict out, const int16_t *restrict in,
                                          const int16_t *restrict multipliers, int count) {
  const xb_vecNx16 *source = (const xb_vecNx16 *)in;
  xb_vecNx8 *destination = (xb_vecNx8 *)out;
  xb_vecNx16 scale = *(const xb_vecNx16 *)multipliers;
  vboolN is_linear = IVP_LTRNI(LINEAR);

  for (int i = 0; i < count; i += CHANNELS) {
    xb_vecNx16 y = IVP_PACKVRNX48(IVP_MULNX16(*source++, scale), SHIFT);
    vboolN is_negative = IVP_LTNX16(y, 0);
    xb_vecNx16 result = IVP_ADDSNX16(y, ZERO_POINT);
    IVP_ADDSNX16T(result, IVP_SRAINX16(y, LEAK), ZERO_POINT, IVP_ANDNOTBN(is_negative, is_linear));
    IVP_SVNX8S_IP(result, destination, CHANNELS); /* saturates to int8 */
  }
}

static int8_t requantize_one(int x, int multiplier, int channel) {
  int y = (x * multiplier + (1 << (SHIFT - 1))) >> SHIFT;
  y = (y < 0 && channel >= LINEAR ? y >> LEAK : y) + ZERO_POINT;
  return (int8_t)(y < INT8_MIN ? INT8_MIN : y > INT8_MAX ? INT8_MAX : y);
}

static int16_t input[COUNT] __attribute__((aligned(64)));
static int16_t multipliers[CHANNELS] __attribute__((aligned(64)));
static int8_t output[COUNT] __attribute__((aligned(64)));

int main(void) {
  for (int i = 0; i < COUNT; i++)
    input[i] = (int16_t)(i * 40503);
  for (int c = 0; c < CHANNELS; c++)
    multipliers[c] = (int16_t)(c * 1000);

  enum { FRAMES = 200 };
  unsigned start = XT_RSR_CCOUNT();
  for (int frame = 0; frame < FRAMES; frame++)
    requantize(output, input, multipliers, COUNT);
  unsigned cycles = (XT_RSR_CCOUNT() - start) / FRAMES;

  int wrong = 0;
  for (int i = 0; i < COUNT; i++)
    wrong += output[i] != requantize_one(input[i], multipliers[i % CHANNELS], i % CHANNELS);
  printf("%d values in %u model cycles; %d differ from scalar C\n", COUNT, cycles, wrong);
  return wrong != 0;
}
