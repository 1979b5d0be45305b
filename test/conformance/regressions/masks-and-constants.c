// Selects between masks, and constant vectors that repeat without being a splat of their lane.
// RUN: %same_as_host

#define ROUNDS 8
#include "../../runtime-sim/libc/Inputs/check.h"

#define KERNEL static __attribute__((noinline))
#define TIMES2(...) __VA_ARGS__, __VA_ARGS__
#define TIMES8(...) TIMES2(TIMES2(TIMES2(__VA_ARGS__)))

#define SHAPE(name, lane, lanes)                                                                   \
  typedef lane name __attribute__((ext_vector_type(lanes)));                                       \
  typedef _Bool name##_mask __attribute__((ext_vector_type(lanes)));                               \
  static name name##_in[3], name##_out;                                                            \
  KERNEL void name##_pick(int scalar) {                                                            \
    name a = name##_in[0], b = name##_in[1], c = name##_in[2];                                     \
    name##_mask low = __builtin_convertvector(a < b, name##_mask);                                 \
    name##_mask high = __builtin_convertvector(b > c, name##_mask);                                \
    name##_mask odd = __builtin_convertvector(c & 1, name##_mask);                                 \
    name##_mask chosen = high ^ odd;                                                               \
    if (scalar)                                                                                    \
      chosen = (odd & low) | (~odd & high);                                                        \
    name##_out = __builtin_convertvector(chosen, name);                                            \
  }                                                                                                \
  KERNEL void name##_next(void) {                                                                  \
    for (int i = 0; i < (lanes); i++) {                                                            \
      mix_hash(name##_out[i]);                                                                     \
      for (int k = 0; k < 3; k++)                                                                  \
        name##_in[k][i] = (lane)draw_random_bits();                                                \
    }                                                                                              \
  }

SHAPE(bytes, int8_t, 64)
SHAPE(halves, int16_t, 32)
SHAPE(words, int32_t, 16)

#define ADD(name, ...) CHECK(name##_out = name##_in[0] + (name){__VA_ARGS__}, name##_next())

int main(void) {
  CHECK(bytes_pick(round & 1), bytes_next());
  CHECK(halves_pick(round & 1), halves_next());
  CHECK(words_pick(round & 1), words_next());
  ADD(bytes, TIMES8(TIMES2(TIMES2(1, 0))));
  ADD(bytes, TIMES8(TIMES2(-1, 0, 0, 0)));
  ADD(bytes, TIMES8(1, 2, 3, 4, 1, 2, 3, 5));
  ADD(halves, TIMES8(TIMES2(0x0101, 0x0100)));
  ADD(halves, TIMES8(7, 0, 0, 0));
  ADD(words, TIMES8(0x10001, 0));
  ADD(words, TIMES8(-1, 0x7f7f7f7f));
}
