/* Operations as text, in the vendor's syntax. */
#ifndef Q7_LIB_ISA_PRINT_H
#define Q7_LIB_ISA_PRINT_H

#include "lib/isa/encode.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Enough for any bundle, with its terminator. */
enum { Q7_TEXT_SIZE = 768 };

/* Writes "addi a2, a3, 4" with a terminator, and returns the length. A code address comes out as
   its absolute value in hexadecimal, for an instruction at pc. */
size_t q7_print_op(const q7_op *op, uint32_t pc, char text[Q7_TEXT_SIZE]);

/* The same for "{ op; op; op }". A 16- or 24-bit instruction has no braces. */
size_t q7_print_bundle(const q7_bundle *bundle, uint32_t pc, char text[Q7_TEXT_SIZE]);

/* These two return the end of what they wrote, which has no terminator. */
char *q7_put_operand(char *out, const q7_operand *operand, int32_t value, uint32_t pc);
char *q7_put_number(char *out, uint32_t value, unsigned base);

/* Finds the address that the operation branches to, calls or loads a literal from. */
bool q7_find_code_address(const q7_op *op, uint32_t pc, uint32_t *address);

#ifdef __cplusplus
}
#endif

#endif
