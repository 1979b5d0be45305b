/* Replaces newlib's lrintf, which ignores the rounding mode for magnitudes below 0.5. */
long lrintf(float x) { return (long)__builtin_rintf(x); }
