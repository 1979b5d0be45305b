// 64-bit and wider integers give the host's results.
// RUN: %same_as_host

#ifndef ROUNDS
#define ROUNDS 1000
#endif
#include "Inputs/check.h"

static uint64_t a, b;
static int64_t s, t;
static unsigned _BitInt(128) wide;

static __attribute__((noinline)) void draw(void) {
  a = draw_edge_case_bits(), b = draw_edge_case_bits();
  b += b == 0;
  s = draw_random_bits() & 1 ? (int64_t)(a / 2) : -(int64_t)(a / 2);
  t = draw_random_bits() & 1 ? (int64_t)b : ~(int64_t)(b / 2);
  wide = (unsigned _BitInt(128))a << 64 | draw_edge_case_bits();
}

static void mix_wide(unsigned _BitInt(128) value) {
  mix_hash((uint64_t)value), mix_hash((uint64_t)(value >> 64));
}

int main(void) {
  CHECK(draw(), mix_hash(a / b), mix_hash(a % b), mix_hash(s / t), mix_hash(s % t),
        mix_hash(a / 10), mix_hash(s % 1000));
  CHECK(draw(), mix_hash(a << (b & 63)), mix_hash(a >> (b & 63)), mix_hash(s >> (b & 63)),
        mix_hash(__builtin_rotateleft64(a, b)));
  CHECK(draw(), mix_hash(a * b), mix_hash(a + b), mix_hash(a - b), mix_hash(a < b), mix_hash(s < t),
        mix_hash(s > t ? s : t));
  CHECK(draw(), mix_hash(__builtin_mul_overflow(s, t, &s)),
        mix_hash(__builtin_mul_overflow(a, b, &a)), mix_hash(__builtin_add_overflow(s, t, &s)));
  CHECK(draw(), mix_hash(__builtin_clzll(b)), mix_hash(__builtin_ctzll(b)),
        mix_hash(__builtin_popcountll(a)), mix_hash(__builtin_parityll(a)));
  CHECK(draw(), mix_hash(__builtin_bswap64(a)), mix_hash(__builtin_bitreverse64(a)),
        mix_hash(__builtin_clrsbll(s)), mix_hash(__builtin_ffsll(s)));
  CHECK(draw(), mix_wide(wide * wide), mix_wide(wide / b), mix_wide(wide << (b & 127)),
        mix_wide((_BitInt(77))wide >> 5));
  CHECK(draw(), mix_hash(__builtin_bit_cast(uint64_t, (double)wide)),
        mix_wide((unsigned _BitInt(128))((double)a * 1e9)));
}
