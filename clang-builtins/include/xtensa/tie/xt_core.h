/* The scalar instructions. Where C can say the same, these are C, so that the optimizer sees
   through them and they also work with --host. */
#ifndef _XTENSA_TIE_XT_CORE_H
#define _XTENSA_TIE_XT_CORE_H

#define __q7_inline static __inline__ __attribute__((__always_inline__, __nodebug__, __unused__))

#ifdef __cplusplus
typedef bool xtbool;
#else
typedef _Bool xtbool;
#endif

#ifdef __FLT16_MAX__
typedef _Float16 __q7_half;
#else
typedef short __q7_half; /* only for editors: stock clang has no halves on Xtensa */
#endif
typedef __q7_half xb_f16;

#define __q7_define_binary(type, name, value)                                                      \
  __q7_inline type __q7_XT_##name(type __s, type __t) { return value; }
__q7_define_binary(int, ADD, (unsigned)__s + __t);
__q7_define_binary(int, SUB, (unsigned)__s - __t);
__q7_define_binary(int, ADDX2, 2U * __s + __t);
__q7_define_binary(int, ADDX4, 4U * __s + __t);
__q7_define_binary(int, ADDX8, 8U * __s + __t);
__q7_define_binary(int, SUBX2, 2U * __s - __t);
__q7_define_binary(int, SUBX4, 4U * __s - __t);
__q7_define_binary(int, SUBX8, 8U * __s - __t);
__q7_define_binary(int, AND, __s &__t);
__q7_define_binary(int, OR, __s | __t);
__q7_define_binary(int, XOR, __s ^ __t);
__q7_define_binary(int, MIN, __s < __t ? __s : __t);
__q7_define_binary(int, MAX, __s > __t ? __s : __t);
__q7_define_binary(unsigned, MINU, __s < __t ? __s : __t);
__q7_define_binary(unsigned, MAXU, __s > __t ? __s : __t);
__q7_define_binary(int, SALT, __s < __t);
__q7_define_binary(unsigned, SALTU, __s < __t);
__q7_define_binary(int, MULL, 1U * __s * __t);
__q7_define_binary(int, MULSH, 1LL * __s * __t >> 32);
__q7_define_binary(unsigned, MULUH, 1ULL * __s * __t >> 32);
__q7_define_binary(int, MUL16S, (short)__s *(short)__t);
__q7_define_binary(unsigned, MUL16U, (__s & 0xffff) * (__t & 0xffff));
__q7_define_binary(int, QUOS, __t == -1 ? (int)(0U - __s) : __s / __t);
__q7_define_binary(int, REMS, __t == -1 ? 0 : __s % __t);
__q7_define_binary(unsigned, QUOU, __s / __t);
__q7_define_binary(unsigned, REMU, __s % __t);
__q7_define_binary(int, CLAMPS, __q7_XT_MAX(__q7_XT_MIN(__s, (1 << __t) - 1), -(1 << __t)));
__q7_define_binary(int, SEXT, (int)((unsigned)__s << (31 - __t)) >> (31 - __t));

#define XT_ADD __q7_XT_ADD
#define XT_SUB __q7_XT_SUB
#define XT_ADDX2 __q7_XT_ADDX2
#define XT_ADDX4 __q7_XT_ADDX4
#define XT_ADDX8 __q7_XT_ADDX8
#define XT_SUBX2 __q7_XT_SUBX2
#define XT_SUBX4 __q7_XT_SUBX4
#define XT_SUBX8 __q7_XT_SUBX8
#define XT_AND __q7_XT_AND
#define XT_OR __q7_XT_OR
#define XT_XOR __q7_XT_XOR
#define XT_MIN __q7_XT_MIN
#define XT_MAX __q7_XT_MAX
#define XT_MINU __q7_XT_MINU
#define XT_MAXU __q7_XT_MAXU
#define XT_SALT __q7_XT_SALT
#define XT_SALTU __q7_XT_SALTU
#define XT_MULL __q7_XT_MULL
#define XT_MULSH __q7_XT_MULSH
#define XT_MULUH __q7_XT_MULUH
#define XT_MUL16S __q7_XT_MUL16S
#define XT_MUL16U __q7_XT_MUL16U
#define XT_QUOS __q7_XT_QUOS
#define XT_QUOU __q7_XT_QUOU
#define XT_REMS __q7_XT_REMS
#define XT_REMU __q7_XT_REMU
#define XT_NEG(...) __q7_XT_SUB(0, __VA_ARGS__)
#define XT_ABS(...) __builtin_elementwise_abs((int)(__VA_ARGS__))
#define XT_NSA(...) __builtin_clrsb((int)(__VA_ARGS__))
#define XT_NSAU(...) ((unsigned)__builtin_clzg((unsigned)(__VA_ARGS__), 32))

/* Checks what is a constant at the call. */
#define __q7_define_immediate(name, least, most)                                                   \
  __q7_inline int __q7_##name(int __n) __attribute__((__diagnose_if__(                             \
      __n < least || __n > most, "the immediate must be from " #least " to " #most, "error"))) {   \
    return __n;                                                                                    \
  }
__q7_define_immediate(sign_bit, 7, 22);
__q7_define_immediate(shift_amount, 0, 31);
__q7_define_immediate(field_width, 1, 16);

#define XT_CLAMPS(s, bit) __q7_XT_CLAMPS(s, __q7_sign_bit(bit))
#define XT_SEXT(s, bit) __q7_XT_SEXT(s, __q7_sign_bit(bit))
#define XT_SLLI(s, n) ((int)((unsigned)(s) << __q7_shift_amount(n)))
#define XT_SRLI(s, n) ((unsigned)(s) >> __q7_shift_amount(n))
#define XT_SRAI(s, n) ((int)(s) >> __q7_shift_amount(n))
#define XT_EXTUI(s, n, width)                                                                      \
  ((unsigned)(s) >> __q7_shift_amount(n) & ((1U << __q7_field_width(width)) - 1))

#define __q7_move_if(result, source, condition)                                                    \
  __extension__({                                                                                  \
    __typeof__(result) *__q7_result = &(result), __q7_source = (source);                           \
    (void)(*__q7_result = (condition) ? __q7_source : *__q7_result);                               \
  })
#define XT_MOVEQZ(r, s, t) __q7_move_if(r, s, (int)(t) == 0)
#define XT_MOVNEZ(r, s, t) __q7_move_if(r, s, (int)(t) != 0)
#define XT_MOVLTZ(r, s, t) __q7_move_if(r, s, (int)(t) < 0)
#define XT_MOVGEZ(r, s, t) __q7_move_if(r, s, (int)(t) >= 0)
#define XT_MOVT(r, s, flag) __q7_move_if(r, s, flag)
#define XT_MOVF(r, s, flag) __q7_move_if(r, s, !(flag))

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __Q7_HOST__
#define __q7_instruction(name) __asm__("q7_host_" #name)
#else
#define __q7_instruction(name) __asm__("llvm.q7." #name)
#endif
void __q7_XT_MEMW(void) __q7_instruction(MEMW);
void __q7_XT_EXTW(void) __q7_instruction(EXTW);
void __q7_XT_ISYNC(void) __q7_instruction(ISYNC);
void __q7_XT_RSYNC(void) __q7_instruction(RSYNC);
void __q7_XT_ESYNC(void) __q7_instruction(ESYNC);
void __q7_XT_DSYNC(void) __q7_instruction(DSYNC);
void __q7_XT_NOP(void) __q7_instruction(NOP);
unsigned __q7_XT_RSR_PRID(void) __q7_instruction(RSR_PRID);
unsigned __q7_XT_RSR_CCOUNT(void) __q7_instruction(RSR_CCOUNT);
void __q7_XT_WSR_CCOUNT(unsigned) __q7_instruction(WSR_CCOUNT);
/* External registers are as wide as an address. */
#ifdef __Q7_HOST__
__UINTPTR_TYPE__ __q7_XT_RER(unsigned) __q7_instruction(RER);
void __q7_XT_WER(__UINTPTR_TYPE__, unsigned) __q7_instruction(WER);
#else
__q7_inline unsigned __q7_XT_RER(unsigned __address) {
  unsigned __value;
  __asm__ __volatile__("rer %0, %1" : "=r"(__value) : "r"(__address) : "memory");
  return __value;
}
__q7_inline void __q7_XT_WER(unsigned __value, unsigned __address) {
  __asm__ __volatile__("wer %0, %1" : : "r"(__value), "r"(__address) : "memory");
}
#endif
#ifdef __cplusplus
}
#endif
#define XT_RER __q7_XT_RER
#define XT_WER __q7_XT_WER
#define XT_MEMW __q7_XT_MEMW
#define XT_EXTW __q7_XT_EXTW
#define XT_ISYNC __q7_XT_ISYNC
#define XT_RSYNC __q7_XT_RSYNC
#define XT_ESYNC __q7_XT_ESYNC
#define XT_DSYNC __q7_XT_DSYNC
#define XT_NOP __q7_XT_NOP
#define XT_RSR_PRID __q7_XT_RSR_PRID
#define XT_RSR_CCOUNT __q7_XT_RSR_CCOUNT
#define XT_WSR_CCOUNT __q7_XT_WSR_CCOUNT

#endif
