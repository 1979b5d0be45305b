/* Seeded operands and a running hash, for tests that compare with the host. */
#include <inttypes.h>
#include <stdio.h>

static uint64_t seed = 0x9e3779b97f4a7c15, hash;

static inline uint64_t draw_random_bits(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed;
}

/* Of any length, and often with the runs of zeros or ones that carries and ties need. */
static inline uint64_t draw_edge_case_bits(void) {
  uint64_t choice = draw_random_bits(), bits = draw_random_bits();
  uint64_t run = UINT64_MAX >> (choice & 63) << (choice >> 6 & 31);
  bits = choice & 0x1000 ? bits : choice & 0x2000 ? bits | run : bits & ~run;
  return choice & 0x4000 ? bits : bits >> (choice >> 16 & 63);
}

static inline void mix_hash(uint64_t value) { hash = (hash ^ value ^ hash >> 29) * 0x100000001b3; }

static inline void report_hash(const char *what) {
  printf("%s %016" PRIx64 "\n", what, hash);
  hash = 0;
}

/* Prints one hash of STATEMENTS, run ROUNDS times. */
#define CHECK(...)                                                                                 \
  for (int round = 0; round < ROUNDS; round++) {                                                   \
    __VA_ARGS__;                                                                                   \
  }                                                                                                \
  report_hash(#__VA_ARGS__)
