/* Complex _Float16, by way of float. */
#define WIDE(re, im) __builtin_complex((float)(re), (float)(im))

_Complex _Float16 __mulhc3(_Float16 a, _Float16 b, _Float16 c, _Float16 d) {
  return WIDE(a, b) * WIDE(c, d);
}
_Complex _Float16 __divhc3(_Float16 a, _Float16 b, _Float16 c, _Float16 d) {
  return WIDE(a, b) / WIDE(c, d);
}
