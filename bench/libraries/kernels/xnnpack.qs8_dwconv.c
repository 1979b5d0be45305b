/* Quantized 3x3 depthwise convolution, 8 pixels of 96 channels. The variants for one and two
   channels load misaligned int32_t values, which fault. */
#include "src/qs8-dwconv/gen/up4x9-minmax-fp32-scalar-lrintf.c"

#include "driver.h"

void run(void) {
  static const union xnn_qs8_conv_minmax_params parameters = {
      .fp32_scalar_lrintf = {0x1p-10f, -127, 126, 1}};
  static const int8_t *taps[30];
  if (FIRST_CALL) {
    FILL(const int8_t *, taps, 30, (int8_t *)IN0 + index % 3 * 960 + index / 3 * 96);
    for (int i = 0; i < 24; i++)
      FILL(int32_t, (char *)IN1 + 52 * i, 4, noise);
  }
  OPAQUE(xnn_qs8_dwconv_minmax_fp32_ukernel_up4x9__scalar_lrintf)(
      96, 8, taps, IN1, OUT, 3 * sizeof *taps, 0, 0, IN2, &parameters);
}
