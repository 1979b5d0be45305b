/* Replaces newlib's fmaf, which rounds twice, with the instruction. */
#include <math.h>

float fmaf(float x, float y, float z) { return __builtin_elementwise_fma(x, y, z); }
