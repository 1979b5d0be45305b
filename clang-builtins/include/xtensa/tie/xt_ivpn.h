/* The vector types and intrinsics of the Vision Q7. Every intrinsic is a macro, so #ifdef tells
   whether it exists. */
#ifndef _XTENSA_TIE_XT_IVPN_H
#define _XTENSA_TIE_XT_IVPN_H

#include <stdint.h>
#include <xtensa/tie/xt_core.h>

#ifdef __cplusplus
typedef bool __q7_bit;
#else
typedef _Bool __q7_bit;
#endif
/* A cast through a GNU vector keeps the bits. */
typedef char __attribute__((__vector_size__(64))) __q7_bits;

/* TYPE_loadi and its siblings. Offsets and steps are in bytes. */
#define __q7_load(type, pointer, offset)                                                           \
  ((type) * (const type *)((const char *)(pointer) + (offset)))
#define __q7_store(type, value, pointer, offset)                                                   \
  ((void)(*(type *)((char *)(pointer) + (offset)) = (value)))
#define __q7_stepping(pointer, step)                                                               \
  __extension__({                                                                                  \
    __typeof__(pointer) *__q7_variable = &(pointer);                                               \
    char *__q7_before = (char *)*__q7_variable;                                                    \
    *__q7_variable = (__typeof__(pointer))(__q7_before + (step));                                  \
    __q7_before;                                                                                   \
  })
#define __q7_load_and_step(type, result, pointer, step)                                            \
  ((void)((result) = __q7_load(type, __q7_stepping(pointer, step), 0)))
#define __q7_store_and_step(type, value, pointer, step)                                            \
  __q7_store(type, value, __q7_stepping(pointer, step), 0)

#include <xtensa/tie/q7/names.h>

/* Types that no instruction takes. */
typedef float float32_t;
typedef int xb_int24;
typedef long long xb_int48, xb_int64, xb_int64w;
typedef long long __attribute__((__vector_size__(64))) xb_vecN_4x64;
typedef signed char __attribute__((__ext_vector_type__(128), __aligned__(64))) xb_vec4Nx8;

/* q7-clang declares each intrinsic when it is first used. Editors need to be told. */
#ifndef __Q7__
#include <xtensa/tie/q7/prototypes.h>
#endif

#include <xtensa/tie/q7/floats.h>
#include <xtensa/tie/q7/sequences.h>

#endif
