/* Scales a signal and measures its energy, two ways. docs/tuning.md goes from one to the other. */
#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>
#include <xtensa/tie/xt_timer.h>

#define KERNEL __attribute__((noinline))

typedef xb_vecN_2xf32 floats;
enum { LANES = 16, VECTORS = 256, SUMS = 4 };

KERNEL float first_try(floats *out, const floats *in, float gain, int count) {
  floats sum = 0;
  for (int i = 0; i < count; i++) {
    floats scaled = in[i] * gain;
    out[i] = scaled;
    IVP_MULAN_2XF32(sum, scaled, scaled);
  }
  return IVP_RADDN_2XF32(sum);
}

/* The count must be a multiple of SUMS. */
KERNEL float with_four_sums(floats *restrict out, const floats *in, float gain, int count) {
  floats sums[SUMS] = {0};
  for (int i = 0; i < count; i += SUMS)
    for (int k = 0; k < SUMS; k++) {
      floats scaled = in[i + k] * gain;
      out[i + k] = scaled;
      IVP_MULAN_2XF32(sums[k], scaled, scaled);
    }
  return IVP_RADDN_2XF32((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

floats samples[VECTORS], louder[VECTORS];
volatile int length = VECTORS;

static int check_kernel(const char *name, __typeof__(first_try) *kernel, float expected) {
  unsigned start = XT_RSR_CCOUNT();
  float energy = kernel(louder, samples, 2, length);
  unsigned cycles = XT_RSR_CCOUNT() - start;
  printf("%-14s %5u cycles, %s\n", name, cycles, energy == expected ? "right" : "WRONG");
  return energy != expected;
}

int main(void) {
  /* Small whole numbers, whose sum is exact in any order. */
  int expected = 0;
  for (int i = 0; i < VECTORS * LANES; i++) {
    int sample = i % 15 - 7;
    ((float *)samples)[i] = (float)sample;
    expected += 4 * sample * sample;
  }
  int failures = check_kernel("first_try", first_try, (float)expected);
  return failures + check_kernel("with_four_sums", with_four_sums, (float)expected);
}
