/* Quantized matrix product, 3x64 by 64x64. */
#include "src/qs8-gemm/gen/3x4-minmax-fp32-scalar-lrintf.c"

#include "driver.h"

void run(void) {
  static const union xnn_qs8_conv_minmax_params parameters = {
      .fp32_scalar_lrintf = {0x1p-10f, -127, 126, 1}};
  if (FIRST_CALL)
    for (int i = 0; i < 16; i++)
      FILL(int32_t, (char *)IN1 + i * (16 + 4 * 64), 4, noise);
  OPAQUE(xnn_qs8_gemm_minmax_fp32_ukernel_3x4__scalar_lrintf)(3, 64, 64, IN0, 64, IN1, OUT, 64, 4,
                                                              &parameters);
}
