/* Compares intrinsics with scalar C, lane by lane, on seeded operands that differ in every lane.
   A test defines check_all(), which sees new operands in each round. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>

enum { ROUNDS = 12 };

/* For each view t: the vector v_t, and its lanes t. Floats are held as their bits. */
typedef union {
  xb_vec2Nx8 v_s8;
  xb_vec2Nx8U v_u8;
  xb_vecNx16 v_s16;
  xb_vecNx16U v_u16;
  xb_vecN_2x32v v_s32;
  xb_vecN_2x32Uv v_u32;
  xb_vecNxf16 v_f16;
  xb_vecN_2xf32 v_f32;
  int8_t s8[64];
  uint8_t u8[64];
  int16_t s16[32];
  uint16_t u16[32], f16[32];
  int32_t s32[16];
  uint32_t u32[16], f32[16];
  int64_t s64[8];
} vector;

typedef union {
  xb_vec2Nx24 v_w24;
  xb_vecNx48 v_w48;
  xb_vecN_2x64w v_w64;
  int32_t w24[64];
  int64_t w48[32], w64[16];
} accumulator;

/* In memory, a mask has one bit for each lane. */
typedef union {
  vbool2N v_s8, v_u8;
  vboolN v_s16, v_u16, v_f16;
  vboolN_2 v_s32, v_u32, v_f32;
  uint64_t bits;
} mask;

/* Operands, and where a statement leaves its results. These start as copies of old, old_w, old_f.
 */
static vector a, b, c, e, old, d, d2;
static accumulator old_w24, old_w48, old_w64, w, w2;
static mask p, q, old_f, f;
static int64_t k, scalar;
static int n, current_round, checks, failures;
static const char *statement;

#define V(x, t) (x).v_##t
#define L(x, t) ((int64_t)(x).t[i])
#define BIT(m) ((int64_t)((m).bits >> i & 1))
#define COUNT(t) ((int)(sizeof a.t / sizeof a.t[0]))
#define BITS(t) (512 / COUNT(t))

static inline int64_t min(int64_t x, int64_t y) { return x < y ? x : y; }
static inline int64_t max(int64_t x, int64_t y) { return x > y ? x : y; }
static inline int64_t absolute(int64_t x) { return x < 0 ? -x : x; }
static inline int64_t saturate(int bits, int64_t x) {
  return max(-(1LL << (bits - 1)), min(x, (1LL << (bits - 1)) - 1));
}
static inline int64_t extend(int bits, uint64_t x) {
  return (int64_t)(x << (64 - bits)) >> (64 - bits);
}

static uint32_t draw_random_word(void) {
  static uint32_t state = 0x2545f491;
  state ^= state << 13, state ^= state >> 17, state ^= state << 5;
  return state;
}

/* Often an extreme of some lane width, or a small number. */
static uint32_t draw_edge_case_word(void) {
  static const uint32_t extremes[] = {0,          0xffffffff, 0x80000000, 0x7fffffff,
                                      0x80008000, 0x7fff8000, 0x807f80ff, 0x00010100};
  uint32_t choice = draw_random_word();
  return choice % 4 == 0   ? extremes[choice >> 8 & 7]
         : choice % 4 == 1 ? (uint32_t)((int32_t)draw_random_word() >> (choice >> 8 & 31))
                           : draw_random_word();
}

static int64_t draw_edge_case_lane(int bits) {
  int64_t value = extend(bits, (uint64_t)draw_edge_case_word() << (bits > 32 ? bits - 32 : 0) ^
                                   draw_edge_case_word());
  return draw_random_word() % 2 ? value : value >> draw_random_word() % bits;
}

static void generate_operands(void) {
  for (int i = 0; i < 16; i++) {
    a.u32[i] = draw_edge_case_word(), c.u32[i] = draw_edge_case_word(),
    e.u32[i] = draw_edge_case_word();
    b.u32[i] = draw_random_word() % 8 ? draw_edge_case_word() : a.u32[i];
    old.u32[i] = draw_random_word();
    old_w64.w64[i] = draw_edge_case_lane(64);
  }
  for (int i = 0; i < 32; i++)
    old_w48.w48[i] = draw_edge_case_lane(48);
  for (int i = 0; i < 64; i++)
    old_w24.w24[i] = draw_edge_case_lane(24);
  p.bits = (uint64_t)draw_random_word() << 32 | draw_random_word();
  q.bits = (uint64_t)draw_random_word() << 32 | draw_random_word();
  old_f.bits = (uint64_t)draw_random_word() << 32 | draw_random_word();
  k = (int64_t)((uint64_t)draw_random_word() << 32 | draw_random_word());
  n = draw_random_word();
}

static __attribute__((noinline)) void begin_case(const char *text) {
  statement = text;
  d = d2 = old;
  f = old_f;
  checks += current_round == 0;
}

static __attribute__((noinline)) void expect_lane(int lane, int bits, int64_t actual,
                                                  int64_t expected) {
  if (extend(bits, actual) != extend(bits, expected) && failures++ < 20)
    printf("round %d, lane %d: %llx instead of %llx after %s\n", current_round, lane,
           (unsigned long long)actual, (unsigned long long)expected, statement);
}

#define RUN(...)                                                                                   \
  begin_case(#__VA_ARGS__);                                                                        \
  __VA_ARGS__

#define EACH(count, bits, actual, expected)                                                        \
  for (int i = 0; i < (count); i++)                                                                \
  expect_lane(i, bits, actual, expected)

#define EXPECT_D(t, expected) EACH(COUNT(t), BITS(t), L(d, t), expected)
#define EXPECT_F(t, expected) EACH(COUNT(t), 2, BIT(f), expected)

/* An intrinsic that returns a vector, a mask or an integer. */
#define VECTOR(t, call, expected)                                                                  \
  RUN(V(d, t) = call);                                                                             \
  EXPECT_D(t, expected)
#define MASK(t, call, expected)                                                                    \
  RUN(V(f, t) = call);                                                                             \
  EXPECT_F(t, expected)
#define SCALAR(call, expected)                                                                     \
  RUN(scalar = call);                                                                              \
  expect_lane(0, 64, scalar, expected)

/* One that changes d in the lanes where p is true. The copy keeps it from becoming a masked store.
 */
#define MERGING(t, call, expected)                                                                 \
  RUN(call; *(volatile __typeof__(V(d, t)) *)&d2 = V(d, t));                                       \
  EXPECT_D(t, BIT(p) ? (expected) : L(old, t))

/* X(shape, signed view, unsigned view, mask shape) */
#define FOR_8(X) X(2NX8, s8, u8, 2N)
#define FOR_16(X) X(NX16, s16, u16, N)
#define FOR_32(X) X(N_2X32, s32, u32, N_2)
#define FOR_ALL_WIDTHS(X) FOR_8(X) FOR_16(X) FOR_32(X)

static void check_all(void);

int main(void) {
  for (current_round = 0; current_round < ROUNDS; current_round++) {
    generate_operands();
    check_all();
  }
  printf("%d statements, %d wrong lanes\n", checks, failures);
  return failures != 0;
}
