/* Floating-point intrinsics that take several instructions. Include <xtensa/tie/xt_ivpn.h> instead.
   They are made of intrinsics, not of C's operators, so that they keep their place among changes
   of the rounding mode, and give the same flags and NaNs with --host. */

typedef xb_vecN_2xf32 __q7_floats;

__q7_inline __q7_floats __q7_plus_product(__q7_floats __sum, __q7_floats __a, __q7_floats __b) {
  __q7_IVP_MULANN_2XF32(__sum, __a, __b);
  return __sum;
}

/* Rounds estimate + residue * slope once, and restores the exponent or the special result. */
__q7_inline __q7_floats __q7_rounded(__q7_floats __estimate, __q7_floats __residue,
                                     __q7_floats __slope, __q7_floats __scale) {
  __q7_IVP_ADDEXPMN_2XF32(__estimate, __scale);
  __q7_IVP_ADDEXPN_2XF32(__slope, __scale);
  __q7_IVP_DIVNN_2XF32(__estimate, __residue, __slope);
  return __estimate;
}

/* Newton's method on the significands, as docs/isa.md gives it. */
__q7_inline __q7_floats __q7_IVP_DIVN_2XF32(__q7_floats __x, __q7_floats __y) {
  __q7_floats __minus_y = __q7_IVP_NEXP01N_2XF32(__y), __scale = __y;
  __q7_floats __plus_x = __q7_IVP_NEGN_2XF32(__q7_IVP_NEXP01N_2XF32(__x));
  __q7_floats __r0 = __q7_IVP_DIV0N_2XF32(__y), __q = __q7_plus_product(0, __plus_x, __r0);
  __q7_floats __r1 = __q7_plus_product(__r0, __q7_plus_product(1, __minus_y, __r0), __r0);
  __q7_floats __r2 = __q7_plus_product(__r1, __q7_plus_product(1, __minus_y, __r1), __r1);
  __q7_floats __r3 = __q7_plus_product(__r2, __q7_plus_product(1, __minus_y, __r2), __r2);
  __q = __q7_plus_product(__q, __q7_plus_product(__plus_x, __minus_y, __q), __r2);
  __q7_IVP_MKDADJN_2XF32(__scale, __x);
  return __q7_rounded(__q, __q7_plus_product(__plus_x, __minus_y, __q), __r3, __scale);
}

__q7_inline __q7_floats __q7_IVP_SQRTN_2XF32(__q7_floats __x) {
  __q7_floats __minus_x = __q7_IVP_NEXP01N_2XF32(__x), __minus_half_x = __minus_x;
  __q7_floats __r = __q7_IVP_SQRT0N_2XF32(__x), __root = 0, __half = 0.5F;
  __q7_IVP_ADDEXPN_2XF32(__minus_half_x, __half);
  __r = __q7_plus_product(
      __r, __q7_plus_product(__half, __q7_plus_product(0, __r, __r), __minus_half_x), __r);
  __q7_floats __slope = __q7_plus_product(0, __half, __r);
  __q7_IVP_MULSNN_2XF32(__root, __minus_x, __r);
  __q7_IVP_MULSNN_2XF32(__root, __q7_plus_product(__minus_x, __root, __root), __slope);
  __slope = __q7_plus_product(
      __slope, __q7_plus_product(__half, __q7_plus_product(0, __r, __minus_half_x), __r), __slope);
  return __q7_rounded(__root, __q7_plus_product(__minus_x, __root, __root),
                      __q7_IVP_NEGN_2XF32(__slope), __q7_IVP_MKSADJN_2XF32(__x));
}

/* Halves go through floats, even lanes and odd. Rounding twice is harmless at these precisions. */
__q7_inline xb_vecNxf16 __q7_narrowed(__q7_floats __even, __q7_floats __odd) {
  return __q7_IVP_SELNXF16I(__q7_IVP_CVTF16N_2XF32_0(__odd), __q7_IVP_CVTF16N_2XF32_0(__even),
                            IVP_SELI_INTERLEAVE_1_EVEN);
}
__q7_inline xb_vecNxf16 __q7_IVP_DIVNXF16(xb_vecNxf16 __x, xb_vecNxf16 __y) {
  return __q7_narrowed(
      __q7_IVP_DIVN_2XF32(__q7_IVP_CVTF32NXF16_0(__x), __q7_IVP_CVTF32NXF16_0(__y)),
      __q7_IVP_DIVN_2XF32(__q7_IVP_CVTF32NXF16_1(__x), __q7_IVP_CVTF32NXF16_1(__y)));
}
__q7_inline xb_vecNxf16 __q7_IVP_SQRTNXF16(xb_vecNxf16 __x) {
  return __q7_narrowed(__q7_IVP_SQRTN_2XF32(__q7_IVP_CVTF32NXF16_0(__x)),
                       __q7_IVP_SQRTN_2XF32(__q7_IVP_CVTF32NXF16_1(__x)));
}

__q7_inline float __q7_XT_DIV_S(float __x, float __y) { return __q7_IVP_DIVN_2XF32(__x, __y)[0]; }
__q7_inline float __q7_XT_SQRT_S(float __x) { return __q7_IVP_SQRTN_2XF32(__x)[0]; }
__q7_inline xb_f16 __q7_XT_DIV_H(xb_f16 __x, xb_f16 __y) {
  return __q7_IVP_CVTF16F32(__q7_XT_DIV_S(__q7_IVP_CVTF32F16(__x), __q7_IVP_CVTF32F16(__y)));
}
__q7_inline xb_f16 __q7_XT_SQRT_H(xb_f16 __x) {
  return __q7_IVP_CVTF16F32(__q7_XT_SQRT_S(__q7_IVP_CVTF32F16(__x)));
}

#define IVP_DIVN_2XF32 __q7_IVP_DIVN_2XF32
#define IVP_DIVNXF16 __q7_IVP_DIVNXF16
#define XT_DIV_S __q7_XT_DIV_S
#define XT_DIV_H __q7_XT_DIV_H
#define IVP_SQRTN_2XF32 __q7_IVP_SQRTN_2XF32
#define IVP_SQRTNXF16 __q7_IVP_SQRTNXF16
#define XT_SQRT_S __q7_XT_SQRT_S
#define XT_SQRT_H __q7_XT_SQRT_H
#define IVP_RECIPN_2XF32(...) __q7_IVP_DIVN_2XF32(1, __VA_ARGS__)
#define IVP_RECIPNXF16(...) __q7_IVP_DIVNXF16(1, __VA_ARGS__)
#define XT_RECIP_S(...) __q7_XT_DIV_S(1, __VA_ARGS__)
#define XT_RECIP_H(...) __q7_XT_DIV_H(1, __VA_ARGS__)
#define IVP_RSQRTN_2XF32(...) __q7_IVP_DIVN_2XF32(1, __q7_IVP_SQRTN_2XF32(__VA_ARGS__))
#define IVP_RSQRTNXF16(...) __q7_IVP_DIVNXF16(1, __q7_IVP_SQRTNXF16(__VA_ARGS__))
#define XT_RSQRT_S(...) __q7_XT_DIV_S(1, __q7_XT_SQRT_S(__VA_ARGS__))
#define XT_WFR(...) __builtin_bit_cast(float, (unsigned)(__VA_ARGS__))

/* Adds halves, then quarters, and so on. The vendor's order is not known. */
__q7_inline float __q7_IVP_RADDN_2XF32(__q7_floats __a) {
  __a = __q7_IVP_ADDN_2XF32(__a, __q7_IVP_SELN_2XF32I(__a, __a, IVP_SELI_32B_ROTATE_RIGHT_8));
  __a = __q7_IVP_ADDN_2XF32(__a, __q7_IVP_SELN_2XF32I(__a, __a, IVP_SELI_32B_ROTATE_RIGHT_4));
  __a = __q7_IVP_ADDN_2XF32(__a, __q7_IVP_SELN_2XF32I(__a, __a, IVP_SELI_32B_ROTATE_RIGHT_2));
  __a = __q7_IVP_ADDN_2XF32(__a, __q7_IVP_SELN_2XF32I(__a, __a, IVP_SELI_32B_ROTATE_RIGHT_1));
  return __a[0];
}
#define IVP_RADDN_2XF32 __q7_IVP_RADDN_2XF32

/* The dialect's conversion to integers that are no vector's lanes. Like the instructions, it
   saturates, takes a NaN for the highest value, and wraps what is negative into an unsigned type.
 */
__q7_inline long long __q7_truncate(float __x, int __bits, int __has_sign) {
  long long __least = (long long)(~0ULL << (__bits - 1)), __most = ~__least;
  if (__bits <= 32)
    return __has_sign ? __q7_XT_MAX(__q7_XT_MIN(__q7_XT_TRUNC_S(__x, 0), (int)__most), (int)__least)
                      : (long long)__q7_XT_UTRUNC_S(__x, 0);
  if (__x < 0)
    return __x > (float)__least ? (long long)__x : __least;
  if (__has_sign)
    return __x < -(float)__least ? (long long)__x : __most;
  return __x < -2 * (float)__least ? (long long)(unsigned long long)__x : -1;
}

#define __q7_define_truncation(shape, floats, accumulator, lanes, bits)                            \
  __q7_inline accumulator __q7_truncate_##shape(floats __a) {                                      \
    union {                                                                                        \
      long long __each[lanes];                                                                     \
      accumulator __all;                                                                           \
    } __result;                                                                                    \
    for (int __i = 0; __i < lanes; __i++)                                                          \
      __result.__each[__i] = __q7_truncate(__a[__i], bits, 1);                                     \
    return __result.__all;                                                                         \
  }
__q7_define_truncation(NX48, xb_vecNxf16, xb_vecNx48, 32, 48);
__q7_define_truncation(N_2X64W, __q7_floats, xb_vecN_2x64w, 16, 64);
