/* Integer intrinsics that take several instructions. Include <xtensa/tie/xt_ivpn.h> instead. */

/* Arguments that are in/out go through a temporary, so that they convert as usual. */
#define __q7_two_results(type, function, first, second, ...)                                       \
  __extension__({                                                                                  \
    type __q7_first, __q7_second;                                                                  \
    function(&__q7_first, &__q7_second, __VA_ARGS__);                                              \
    (first) = __q7_first;                                                                          \
    (void)((second) = __q7_second);                                                                \
  })

#define IVP_MULNX16PACKP(...) __q7_IVP_PACKPNX48(__q7_IVP_MULNX16(__VA_ARGS__))
#define IVP_MULNX16PACKQ(...) __q7_IVP_PACKQNX48(__q7_IVP_MULNX16(__VA_ARGS__))
#define IVP_PACKHNX48(...) __q7_IVP_PACKVRNRNX48(__VA_ARGS__, 32)

#define IVP_LSNX8U_I(...) ((xb_vecNx16U)__q7_IVP_LS2NX8U_I(__VA_ARGS__))
#define IVP_LSNX8U_X(...) ((xb_vecNx16U)__q7_IVP_LS2NX8U_X(__VA_ARGS__))
#define IVP_LSNX8U_IP(...) __q7_load_and_step(xb_int8U, __VA_ARGS__)
#define IVP_LSNX8U_XP(...) __q7_load_and_step(xb_int8U, __VA_ARGS__)

#define IVP_SVNX16UF_I(a, pointer, offset, mask)                                                   \
  __q7_IVP_SVNX16UT_I(a, pointer, offset, __q7_IVP_NOTBN(mask))
#define IVP_SVNX16UF_XP(a, pointer, step, mask)                                                    \
  __q7_IVP_SVNX16UT_XP(a, pointer, step, __q7_IVP_NOTBN(mask))

#define __q7_define_halves(shape, whole, half)                                                     \
  __q7_inline void __q7_halves_##shape(half *__high, half *__low, whole __a) {                     \
    *__high = __q7_IVP_EXTRACTBH##shape(__a);                                                      \
    *__low = __q7_IVP_EXTRACTBL##shape(__a);                                                       \
  }
__q7_define_halves(2N, vbool2N, vboolN);
__q7_define_halves(N, vboolN, vboolN_2);
#define IVP_EXTRACTB2N(...) __q7_two_results(vboolN, __q7_halves_2N, __VA_ARGS__)
#define IVP_EXTRACTBN(...) __q7_two_results(vboolN_2, __q7_halves_N, __VA_ARGS__)

__q7_inline xb_vecN_2x64w __q7_IVP_MULUUN_2X32(xb_vecN_2x32Uv __a, xb_vecN_2x32Uv __b) {
  xb_vecN_2x64w __product = __q7_IVP_MULUUN_2X16X32_0(IVP_MOVNX16U_FROMN_2X32U(__a), __b);
  __q7_IVP_MULUUAHN_2X16X32_1(__product, IVP_MOVNX16U_FROMN_2X32U(__a), __b);
  return __product;
}
#define IVP_MULUUN_2X32 __q7_IVP_MULUUN_2X32

/* A chain of steps divides by the even or the odd lanes, four bits at a time. */
#define __q7_define_chain(name, dividend, divisor, middle_steps)                                   \
  __q7_inline void __q7_chain_##name(dividend *__quo, dividend *__rem, dividend __num,             \
                                     divisor __den, int __odd) {                                   \
    __q7_IVP_DIV##name##_4STEP0(*__quo, *__rem, __num, __den, __odd);                              \
    _Pragma("unroll") for (int __step = 0; __step < middle_steps; __step++)                        \
        __q7_IVP_DIV##name##_4STEP(*__quo, *__rem, __den, __odd);                                  \
    __q7_IVP_DIV##name##_4STEPN(*__quo, *__rem, __den, __odd);                                     \
  }
#define __q7_define_division(name, type)                                                           \
  __q7_define_chain(name, type, type, 2);                                                          \
  __q7_inline void __q7_divide_##name(type *__quo, type *__rem, type __num, type __den) {          \
    type __odd_quo, __odd_rem;                                                                     \
    __q7_chain_##name(__quo, __rem, __num, __den, 0);                                              \
    __q7_chain_##name(&__odd_quo, &__odd_rem, __num, __den, 1);                                    \
    *__quo |= __odd_quo;                                                                           \
    *__rem |= __odd_rem;                                                                           \
  }                                                                                                \
  __q7_inline type __q7_divided_##name(int __wants_rem, type __num, type __den) {                  \
    type __results[2];                                                                             \
    __q7_divide_##name(&__results[0], &__results[1], __num, __den);                                \
    return __results[__wants_rem];                                                                 \
  }
__q7_define_chain(N_2X32X16S, xb_vecN_2x32v, xb_vecNx16, 6);
__q7_define_chain(N_2X32X16U, xb_vecN_2x32Uv, xb_vecNx16U, 6);
__q7_define_division(NX16S, xb_vecNx16);
__q7_define_division(NX16U, xb_vecNx16U);
#define IVP_DIVN_2X32X16(...) __q7_two_results(xb_vecN_2x32v, __q7_chain_N_2X32X16S, __VA_ARGS__)
#define IVP_DIVN_2X32X16U(...) __q7_two_results(xb_vecN_2x32Uv, __q7_chain_N_2X32X16U, __VA_ARGS__)
#define IVP_DIVNX16(...) __q7_two_results(xb_vecNx16, __q7_divide_NX16S, __VA_ARGS__)
#define IVP_DIVNX16U(...) __q7_two_results(xb_vecNx16U, __q7_divide_NX16U, __VA_ARGS__)
#define IVP_QUONX16(...) __q7_divided_NX16S(0, __VA_ARGS__)
#define IVP_QUONX16U(...) __q7_divided_NX16U(0, __VA_ARGS__)
#define IVP_REMNX16(...) __q7_divided_NX16S(1, __VA_ARGS__)
#define IVP_REMNX16U(...) __q7_divided_NX16U(1, __VA_ARGS__)
