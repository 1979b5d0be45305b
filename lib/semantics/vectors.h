/* The vector types of the lane semantics. Vectors of one size convert to each other bit for bit;
   functions are overloaded on the lanes. */
#ifndef Q7_LIB_SEMANTICS_VECTORS_H
#define Q7_LIB_SEMANTICS_VECTORS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINED static inline __attribute__((always_inline, overloadable, unused))
/* For long or rare code, which would only slow the build if every opcode had a copy. */
#define SHARED static __attribute__((noinline, overloadable, unused))

#define VECTOR_TYPES(bits, count)                                                                  \
  typedef int##bits##_t s##bits##x##count                                                          \
      __attribute__((vector_size(bits * count / 8), aligned(count * bits < 512 ? 32 : 64)));       \
  typedef uint##bits##_t u##bits##x##count                                                         \
      __attribute__((vector_size(bits * count / 8), aligned(count * bits < 512 ? 32 : 64)))

VECTOR_TYPES(8, 32);
VECTOR_TYPES(8, 64);
VECTOR_TYPES(16, 16);
VECTOR_TYPES(16, 32);
VECTOR_TYPES(32, 16);
VECTOR_TYPES(32, 32);
VECTOR_TYPES(32, 64);
VECTOR_TYPES(64, 8);
VECTOR_TYPES(64, 16);
VECTOR_TYPES(64, 32);

#define PASTE_NOW(a, b, c, d) a##b##c##d
#define PASTE(a, b, c, d) PASTE_NOW(a, b, c, d)
#define VECTOR_OF(sign, bits, count) PASTE(sign, bits, x, count)

/* Lane by lane, keeping values. */
#define CONVERT(vector, type) __builtin_convertvector(vector, type)

/* first, first + step, ... as a list of `count` constants. */
#define RUN(count, first, step) PASTE(RUN_, count, , )(first, step)
#define RUN_2(n, step) (n), (n) + (step)
#define RUN_8(n, step)                                                                             \
  RUN_2(n, step), RUN_2(n + 2 * step, step), RUN_2(n + 4 * step, step), RUN_2(n + 6 * step, step)
#define RUN_16(n, step) RUN_8(n, step), RUN_8(n + 8 * step, step)
#define RUN_32(n, step) RUN_16(n, step), RUN_16(n + 16 * step, step)
#define RUN_64(n, step) RUN_32(n, step), RUN_32(n + 32 * step, step)

/* `count` lanes out of low followed by high. */
#define LANES_FROM(high, low, count, first, step)                                                  \
  __builtin_shufflevector(low, high, RUN(count, first, step))

INLINED int32_t clamp(int32_t value, int32_t lowest, int32_t highest) {
  return value < lowest ? lowest : value > highest ? highest : value;
}

#endif
