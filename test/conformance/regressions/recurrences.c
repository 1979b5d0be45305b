// Loops in which a pipeliner could take a value from the wrong iteration, at every short trip
// count. RUN: %same_as_host -O2 -O3 -Os

#define ROUNDS 40
#include "../../runtime-sim/libc/Inputs/check.h"

#define KERNEL static __attribute__((noinline))

static uint32_t in[ROUNDS + 2], out[ROUNDS + 2];

KERNEL uint32_t shift_words(uint32_t *restrict to, const uint32_t *restrict from, int count,
                            int by) {
  uint32_t carry = 0;
  for (int i = 0; i < count; i++)
    to[i] = from[i] << by | carry, carry = from[i] >> (32 - by);
  return carry;
}

KERNEL void shift_in_place(uint32_t *words, int count, int by) {
  for (int i = count; i > 0; i--)
    words[i] = words[i] << by | words[i - 1] >> (32 - by);
}

KERNEL uint64_t multiply_with_carry(uint32_t *to, const uint32_t *from, int count,
                                    uint32_t factor) {
  uint64_t carry = 0;
  for (int i = 0; i < count; i++)
    carry += (uint64_t)from[i] * factor + to[i], to[i] = (uint32_t)carry, carry >>= 32;
  return carry;
}

KERNEL uint64_t second_order(const uint32_t *from, int count) {
  uint64_t older = 1, old = 2, now = 3;
  for (int i = 0; i < count; i++) {
    uint64_t next = (older << (from[i] & 63)) + (old ^ now >> 7) * 6364136223846793005;
    older = old, old = now, now = next;
  }
  return older ^ now;
}

KERNEL void through_memory(uint32_t *words, int count) {
  for (int i = 0; i < count; i++)
    words[i + 2] = words[i] * 3 + words[i + 1];
}

static void refill(void) {
  for (int i = 0; i < ROUNDS + 2; i++)
    mix_hash(out[i]), in[i] = draw_random_bits(), out[i] = draw_random_bits();
}

int main(void) {
  CHECK(mix_hash(shift_words(out, in, round, 1 + round % 31)), refill());
  CHECK(shift_in_place(out, round, 1 + round % 31), refill());
  CHECK(mix_hash(multiply_with_carry(out, in, round, in[0])), refill());
  CHECK(mix_hash(second_order(in, round)), refill());
  CHECK(through_memory(out, round), refill());
}
