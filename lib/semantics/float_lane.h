/* Floating-point operations on one lane of fp16 or fp32, exact in every rounding mode. */
#ifndef Q7_LIB_SEMANTICS_FLOAT_LANE_H
#define Q7_LIB_SEMANTICS_FLOAT_LANE_H

#include "lib/semantics/state.h"

/* The first four are the values of q7_context's rounding. */
typedef enum { Q7_NEAREST, Q7_TOWARD_ZERO, Q7_UPWARD, Q7_DOWNWARD, Q7_NEAREST_AWAY } q7_rounding;

/* The bits of q7_context's flags and enables. */
enum { Q7_INEXACT = 1, Q7_UNDERFLOW = 2, Q7_OVERFLOW = 4, Q7_DIVIDE_BY_ZERO = 8, Q7_INVALID = 16 };

/* One lane's operands, as bits, and the flags that it raises. */
typedef struct {
  int bits;
  q7_rounding rounding;
  uint32_t d, a, b;
  int scale;
  unsigned flags;
} q7_float_lane;

typedef uint32_t q7_float_function(q7_float_lane *lane);

q7_float_function q7_float_add, q7_float_subtract, q7_float_multiply, q7_float_one_minus_product,
    q7_float_add_product, q7_float_subtract_product, q7_float_add_product_quietly,
    q7_float_subtract_product_quietly, q7_float_classify;

q7_float_function q7_float_from_signed, q7_float_from_unsigned, q7_float_to_signed,
    q7_float_to_unsigned, q7_float_widen, q7_float_narrow;

q7_float_function q7_float_estimate_reciprocal, q7_float_estimate_reciprocal_root,
    q7_float_start_division, q7_float_start_root, q7_float_narrow_exponent,
    q7_float_narrow_exponent_evenly, q7_float_add_exponent, q7_float_add_stored_exponent,
    q7_float_root_scale, q7_float_quotient_scale, q7_float_finish_division;

/* Replaces the lanes of d that the mask picks, and sets the unit's flags. */
void q7_map_float_lanes(q7_context *unit, q7_float_function *function, int bits, uint64_t mask,
                        void *d, const void *a, const void *b, int scale);

#endif
