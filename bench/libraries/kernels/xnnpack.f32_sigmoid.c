/* Logistic function of 1,000 floats. */
#include "src/f32-vsigmoid/gen/vsigmoid-scalar-rr2-lut64-p2-div-x2.c"
#include "src/params-init.c"

#include "driver.h"

/* The table is defined as float and declared as uint32_t, so its definition needs another C name.
 */
extern const float float_table[64] __asm__("xnn_table_exp2minus_k_over_64");
#define xnn_table_exp2minus_k_over_64 float_table
#include "src/tables/exp2minus-k-over-64.c"

void run(void) {
  static union xnn_f32_sigmoid_params parameters;
  if (FIRST_CALL) {
    xnn_init_f32_sigmoid_scalar_rr2_lut64_p2_params(&parameters);
    FILL(float, IN0, 1000, noise * 0x1p-12f);
  }
  OPAQUE(xnn_f32_vsigmoid_ukernel__scalar_rr2_lut64_p2_div_x2)(4000, IN0, OUT, &parameters);
}
