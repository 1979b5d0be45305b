// What random programs seldom reach: the ends of the ranges in division, scaled conversions, paired
// shuffles, block moves and masked accesses that change width.
// RUN: %same_as_host

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define VECTOR(lane) lane __attribute__((vector_size(64)))
#define OPAQUE __attribute__((noinline))

static uint32_t state = 1, hash;

static uint32_t draw_random_word(void) {
  state ^= state << 13, state ^= state >> 17, state ^= state << 5;
  return state;
}

/* Near a power of two, or of any magnitude. */
static uint32_t edge(void) {
  uint32_t x = draw_random_word(), y = draw_random_word();
  return x & 1 ? y >> (x >> 27) : ((x & 2 ? 1U : -1U) << (x >> 27)) + y % 5 - 2;
}

OPAQUE static void mix(const void *bytes, size_t size) {
  for (const volatile uint8_t *p = bytes; size--; p++)
    hash = (hash ^ *p) * 16777619;
}

#define DIVIDE(lane)                                                                               \
  OPAQUE static void divide_##lane(void) {                                                         \
    VECTOR(lane) x = {0}, y = {0};                                                                 \
    for (unsigned i = 0; i < 64 / sizeof(lane); i++) {                                             \
      x[i] = edge(), y[i] = edge();                                                                \
      if (!y[i] || ((lane) - 1 < 0 && y[i] == (lane) - 1))                                         \
        y[i] = 1;                                                                                  \
    }                                                                                              \
    VECTOR(lane) results[] = {x / y, x % y};                                                       \
    mix(results, sizeof results);                                                                  \
  }
DIVIDE(uint32_t)
DIVIDE(int32_t)
DIVIDE(uint16_t)
DIVIDE(int16_t)
DIVIDE(uint8_t)
DIVIDE(int8_t)

OPAQUE static void convert_and_shuffle(void) {
  VECTOR(int32_t) x = {0};
  for (int i = 0; i < 16; i++)
    x[i] = (int32_t)edge();
  VECTOR(float) unit = __builtin_convertvector(x, VECTOR(float)) * 0x1p-31F;
  VECTOR(int32_t) y = __builtin_convertvector(unit * 0x1p20F, VECTOR(int32_t));
  VECTOR(int32_t)
  pair[] = {
      __builtin_shufflevector(x, y, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30),
      __builtin_shufflevector(x, y, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 31, 29)};
  mix(pair, sizeof pair);
}

/* The bit patterns include zeros, denormals and infinities. */
OPAQUE static void divide_floats(void) {
  union {
    uint32_t bits;
    float value;
  } x = {edge()}, y = {edge()};
  float results[] = {x.value / y.value, __builtin_elementwise_sqrt(x.value),
                     x.value < y.value ? x.value : y.value, x.value <= y.value ? y.value : x.value,
                     (float)x.bits * 0x1p-9F};
  for (int i = 0; i < 5; i++)
    if (!__builtin_isnan(results[i]))
      mix(&results[i], sizeof(float));
}

#define MOVE(size)                                                                                 \
  memmove(bytes + draw_random_word() % 128, bytes + hash % 128, size);                             \
  mix(bytes, sizeof bytes);                                                                        \
  memset(bytes + draw_random_word() % 128, (int)hash, size);                                       \
  mix(bytes, sizeof bytes);                                                                        \
  for (unsigned i = 0; i < sizeof bytes; i++)                                                      \
    bytes[i] = draw_random_word();

OPAQUE static void move_blocks(void) {
  static uint8_t bytes[400] __attribute__((aligned(64)));
  MOVE(9) MOVE(64) MOVE(65) MOVE(255)
}

OPAQUE static void divide_short_vector(void) {
  typedef uint8_t bytes __attribute__((vector_size(4)));
  bytes x = (bytes)draw_random_word(), y = (bytes)draw_random_word() | 1;
  bytes results[] = {x % 7, x / y};
  mix(results, sizeof results);
}

#define WIDE(lane) lane __attribute__((vector_size(128)))
#define MULTIPLY(first, second, wide, shift)                                                       \
  OPAQUE static void multiply_##first##_##second(void) {                                           \
    VECTOR(first) x = {0};                                                                         \
    VECTOR(second) y = {0};                                                                        \
    for (unsigned i = 0; i < 64 / sizeof(first); i++)                                              \
      x[i] = edge(), y[i] = edge();                                                                \
    WIDE(wide) a = __builtin_convertvector(x, WIDE(wide));                                         \
    WIDE(wide) b = __builtin_convertvector(y, WIDE(wide)), whole = b * (wide) - 99;                \
    x = __builtin_convertvector(a * b >> (shift), VECTOR(first));                                  \
    mix(&x, sizeof x), mix(&whole, sizeof whole);                                                  \
  }
MULTIPLY(int16_t, int16_t, int32_t, 15)
MULTIPLY(int16_t, uint16_t, int32_t, 3)
MULTIPLY(uint16_t, uint16_t, uint32_t, 14)
MULTIPLY(int8_t, int8_t, int16_t, 7)
MULTIPLY(uint8_t, int8_t, int16_t, 8)
MULTIPLY(uint8_t, uint8_t, uint16_t, 5)

OPAQUE static void round_to_long(void) {
  float x = (float)((int32_t)edge() >> 8) / 4;
  int32_t results[] = {(int32_t)__builtin_lroundf(x), (int32_t)__builtin_lrintf(x)};
  mix(results, sizeof results);
}

typedef _Bool mask __attribute__((ext_vector_type(16)));
typedef int16_t narrow __attribute__((ext_vector_type(16)));
typedef int32_t wide __attribute__((ext_vector_type(16)));

OPAQUE static void scale_where(int16_t *to, const int16_t *from, uint16_t bits) {
  mask active = __builtin_bit_cast(mask, bits);
  wide x = __builtin_convertvector(__builtin_masked_load(active, from, (narrow)5), wide);
  __builtin_masked_store(active, __builtin_convertvector(x * 999 >> 12, narrow), to);
}

/* With no active lane, the address does not matter. */
OPAQUE static void access_masked(void) {
  static int16_t from[64], to[64];
  static volatile uint16_t none;
  for (int i = 0; i < 64; i++)
    from[i] = (int16_t)draw_random_word();
  scale_where(to + hash % 48, from + (hash >> 8) % 48, draw_random_word());
  scale_where(NULL, NULL, none);
  mix(to, sizeof to);
}

static void run(const char *name, void test(void), int times) {
  for (hash = 0; times--;)
    test();
  printf("%s %08x\n", name, (unsigned)hash);
}
#define RUN(test, times) run(#test, test, times)

int main(void) {
  RUN(divide_uint32_t, 3000);
  RUN(divide_int32_t, 300);
  RUN(divide_uint16_t, 300);
  RUN(divide_int16_t, 300);
  RUN(divide_uint8_t, 100);
  RUN(divide_int8_t, 100);
  RUN(convert_and_shuffle, 50);
  RUN(divide_floats, 10000);
  RUN(move_blocks, 50);
  RUN(divide_short_vector, 20);
  RUN(multiply_int16_t_int16_t, 10);
  RUN(multiply_int16_t_uint16_t, 10);
  RUN(multiply_uint16_t_uint16_t, 10);
  RUN(multiply_int8_t_int8_t, 10);
  RUN(multiply_uint8_t_int8_t, 10);
  RUN(multiply_uint8_t_uint8_t, 10);
  RUN(round_to_long, 200);
  RUN(access_masked, 200);
}
