/* Replaces the loop behind newlib's sqrtf with the instructions. */
float __ieee754_sqrtf(float x) { return __builtin_elementwise_sqrt(x); }
