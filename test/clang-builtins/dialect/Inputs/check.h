/* Compares the lanes of a vector with what scalar C says they should be. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>

#define ALIGNED __attribute__((aligned(64)))

static int failures;

static void expect_lane(int line, int lane, long long actual, long long expected) {
  if (actual != expected && failures++ < 20)
    printf("line %d, lane %d: %lld, not %lld\n", line, lane, actual, expected);
}

#define EXPECT(actual, expected) expect_lane(__LINE__, 0, actual, expected)

/* Expected is an expression in i. Floats are compared in 1/1024ths. */
#define EXPECT_LANES(vector, lane, value, expected)                                                \
  do {                                                                                             \
    vector found_ = value;                                                                         \
    lane lanes_[sizeof found_ / sizeof(lane)];                                                     \
    const int scale_ = (lane)0.5 == 0 ? 1 : 1024;                                                  \
    memcpy(lanes_, &found_, sizeof found_);                                                        \
    _Pragma("nounroll") for (int i = 0; i < (int)(sizeof lanes_ / sizeof *lanes_); i++)            \
        expect_lane(__LINE__, i, (long long)((0 + lanes_[i]) * scale_),                            \
                    (long long)((0 + (lane)(expected)) * scale_));                                 \
  } while (0)
#define EXPECT_8(value, expected) EXPECT_LANES(xb_vec2Nx8, int8_t, value, expected)
#define EXPECT_16(value, expected) EXPECT_LANES(xb_vecNx16, int16_t, value, expected)
#define EXPECT_32(value, expected) EXPECT_LANES(xb_vecN_2x32v, int32_t, value, expected)
#define EXPECT_24(value, expected) EXPECT_LANES(xb_vec2Nx24, int32_t, value, expected)
#define EXPECT_48(value, expected) EXPECT_LANES(xb_vecNx48, int64_t, value, expected)
#define EXPECT_64(value, expected) EXPECT_LANES(xb_vecN_2x64w, int64_t, value, expected)
#define EXPECT_FLOAT(value, expected) EXPECT_LANES(xb_vecN_2xf32, float, value, expected)
#define EXPECT_MASK(value, expected) EXPECT_16(IVP_MOVNX16T(1, 0, value), (expected) != 0)

/* The same random numbers as lanes and as vectors. */
static int8_t C[64] ALIGNED, D[64] ALIGNED;
static int16_t A[32] ALIGNED, B[32] ALIGNED;
static uint16_t U[32] ALIGNED;
static int32_t X[16] ALIGNED, Y[16] ALIGNED;
static xb_vec2Nx8 c, d;
static xb_vecNx16 a, b;
static xb_vecNx16U u;
static xb_vecN_2x32v x, y;

static void fill_lanes(void *lanes, void *vector) {
  static volatile uint32_t state = 1;
  for (int i = 0; i < 64; i++)
    ((uint8_t *)lanes)[i] = (state = state * 1664525 + 1013904223) >> 24 | (i % 2 == 0);
  memcpy(vector, lanes, 64);
}

static inline void fill_inputs(void) {
  fill_lanes(A, &a), fill_lanes(B, &b), fill_lanes(U, &u), fill_lanes(C, &c), fill_lanes(D, &d),
      fill_lanes(X, &x), fill_lanes(Y, &y);
}

/* Hides a number from the optimizer. */
static inline int hide_value(int number) {
  volatile int hidden = number;
  return hidden;
}

static inline int64_t wrap_to_bits(int bits, int64_t value) {
  return (int64_t)((uint64_t)value << (64 - bits)) >> (64 - bits);
}

static inline int clamp_value(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}
