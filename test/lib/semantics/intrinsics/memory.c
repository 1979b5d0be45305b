// Loads and stores in every layout and addressing mode, streams, gathers and scatters.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

enum { SIZE = 512 };

typedef union {
  _Alignas(64) uint8_t u8[SIZE];
  int8_t s8[SIZE];
  uint16_t u16[SIZE / 2];
  int16_t s16[SIZE / 2];
  uint32_t u32[SIZE / 4];
  int32_t s32[SIZE / 4];
} buffer;

static buffer memory, before, expected_memory;
static void *pointer;

/* Offsets that the optimizer cannot fold into an immediate. */
static volatile int zero;

static __attribute__((noinline)) void reset(int offset) {
  memory = expected_memory = before;
  pointer = memory.u8 + offset;
}

static __attribute__((noinline)) void expect_memory(int final_offset) {
  expect_lane(0, 32, (uint8_t *)pointer - memory.u8, final_offset);
  if (memcmp(&memory, &expected_memory, SIZE) != 0)
    EACH(SIZE, 8, memory.u8[i], expected_memory.u8[i]);
}

/* An access at byte 128. `after` are the operands that follow the offset. */
#define MODE(statement, start, end, check)                                                         \
  reset(start);                                                                                    \
  RUN(statement);                                                                                  \
  check;                                                                                           \
  expect_memory(end);

#define LOAD_BY_IMMEDIATE(name, size, result, check)                                               \
  MODE(result = name##_I(pointer, size), 128 - size, 128 - size, check)                            \
  MODE(name##_IP(result, pointer, size), 128, 128 + size, check)
#define LOAD(name, size, result, check)                                                            \
  LOAD_BY_IMMEDIATE(name, size, result, check)                                                     \
  MODE(result = name##_X(pointer, zero - size), 128 + size, 128 + size, check)                     \
  MODE(name##_XP(result, pointer, zero - size), 128, 128 - size, check)

#define STORE_BY_IMMEDIATE(name, size, data, effect, ...)                                          \
  MODE(name##_I(data, pointer, size __VA_OPT__(, ) __VA_ARGS__), 128 - size, 128 - size, effect)   \
  MODE(name##_IP(data, pointer, -size __VA_OPT__(, ) __VA_ARGS__), 128, 128 - size, effect)
#define STORE(name, size, data, effect, ...)                                                       \
  STORE_BY_IMMEDIATE(name, size, data, effect, __VA_ARGS__)                                        \
  MODE(name##_X(data, pointer, zero - size __VA_OPT__(, ) __VA_ARGS__), 128 + size, 128 + size,    \
       effect)                                                                                     \
  MODE(name##_XP(data, pointer, zero + size __VA_OPT__(, ) __VA_ARGS__), 128, 128 + size, effect)

#define AT(space, m, byte, i) space.m[(byte) * 8 / BITS(m) + (i)]
#define NARROWED(t, m, value) (#t[0] == 's' ? saturate(BITS(m), value) : (value))
#define WRITE(byte, count, t, m, source, enabled)                                                  \
  for (int i = 0; i < (count); i++)                                                                \
    if (enabled)                                                                                   \
  AT(expected_memory, m, byte, i) = NARROWED(t, m, L(source, t))

/* A vector of view t, whose lanes have view m in memory. */
#define LAYOUT(shape, size, t, m)                                                                  \
  static void check_plain_##shape(void) {                                                          \
    LOAD(IVP_LV##shape, size, V(d, t), EXPECT_D(t, AT(before, m, 128, i)))                         \
    STORE(IVP_SV##shape, size, V(a, t), WRITE(128, COUNT(t), t, m, a, 1))                          \
    STORE(IVP_SV##shape##T, size, V(a, t), WRITE(128, COUNT(t), t, m, a, BIT(p)), V(p, t))         \
  }                                                                                                \
  static void check_streams_##shape(void) {                                                        \
    int element = BITS(m) / 8, at = draw_random_word() % 64 & -element;                            \
    reset(at);                                                                                     \
    valign u = IVP_LA##shape##_PP(pointer);                                                        \
    for (int repeat = 0; repeat < 2; repeat++) {                                                   \
      int step = draw_random_word() % 65 & -element,                                               \
          count = (int)(draw_random_word() % 96 - 16) & -element;                                  \
      RUN(IVP_LA##shape##_IP(V(d, t), u, pointer));                                                \
      EXPECT_D(t, AT(before, m, at, i));                                                           \
      at += size;                                                                                  \
      RUN(IVP_LA##shape##_XP(V(d, t), u, pointer, step));                                          \
      EXPECT_D(t, AT(before, m, at, i));                                                           \
      at += step;                                                                                  \
      RUN(IVP_LAV##shape##_XP(V(d, t), u, pointer, count));                                        \
      EXPECT_D(t, i * element < count ? AT(before, m, at, i) : 0);                                 \
      at += max(0, min(count, size));                                                              \
    }                                                                                              \
    expect_memory(at);                                                                             \
    reset(at = draw_random_word() % 64 & -element);                                                \
    u = IVP_ZALIGN();                                                                              \
    for (int repeat = 0; repeat < current_round % 5; repeat++) {                                   \
      int count = (int)(draw_random_word() % 80 - 8) & -element;                                   \
      RUN(IVP_SAV##shape##_XP(V(a, t), u, pointer, count));                                        \
      WRITE(at, COUNT(t), t, m, a, i * element < count);                                           \
      at += max(0, min(count, size));                                                              \
      if (repeat == 2) {                                                                           \
        RUN(IVP_SA##shape##_IP(V(b, t), u, pointer));                                              \
        WRITE(at, COUNT(t), t, m, b, 1);                                                           \
        at += size;                                                                                \
      }                                                                                            \
    }                                                                                              \
    RUN(IVP_SAPOS##shape##_FP(u, pointer));                                                        \
    expect_memory(at);                                                                             \
  }

#define LAYOUTS(X)                                                                                 \
  X(2NX8, 64, s8, s8)                                                                              \
  X(NX8S, 32, s16, s8) X(NX8U, 32, u16, u8) X(N_2X16S, 32, s32, s16) X(N_2X16U, 32, u32, u16)
#define CHECK_LAYOUT(shape, ...) check_plain_##shape(), check_streams_##shape();

LAYOUTS(LAYOUT)

#define ELEMENT(shape, size, type, t, m)                                                           \
  {                                                                                                \
    type element;                                                                                  \
    LOAD(IVP_LS##shape, size, element, expect_lane(0, 64, element, AT(before, m, 128, 0)))         \
    STORE(IVP_SS##shape, size, a.t[0], WRITE(128, 1, t, m, a, 1))                                  \
  }

#define WIDE_ELEMENT(shape, size)                                                                  \
  LOAD(IVP_LS##shape, size, V(d, s8), EACH(size, 8, d.u8[i], before.u8[128 + i]))                  \
  STORE(IVP_SS##shape, size, V(a, s8), WRITE(128, size, u8, u8, a, 1))

#define REPLICATE_AND_MASK(shape, size, lanes, t)                                                  \
  LOAD(IVP_LSR##shape, size, V(d, t), EXPECT_D(t, AT(before, t, 128, 0)))                          \
  LOAD_BY_IMMEDIATE(IVP_LB##lanes, 8 / size, V(f, t),                                              \
                    EXPECT_F(t, before.u8[128 + i / 8] >> i % 8 & 1))                              \
  STORE_BY_IMMEDIATE(IVP_SB##lanes, 8 / size, V(p, t),                                             \
                     memcpy(expected_memory.u8 + 128, &p, 8 / size))

static void check_elements(void) {
  ELEMENT(2NX8, 1, xb_int8, s8, s8)
  ELEMENT(NX16, 2, xb_int16, s16, s16)
  ELEMENT(N_2X32, 4, xb_int32v, s32, s32)
  ELEMENT(NX8S, 1, xb_int16, s16, s8)
  ELEMENT(N_2X16S, 2, xb_int32v, s32, s16)
}

static void check_wide_elements(void) {
  WIDE_ELEMENT(N_4X64, 8)
  WIDE_ELEMENT(N_8X128, 16)
  WIDE_ELEMENT(N_16X256, 32)
  LOAD(IVP_LSRN_4X64, 8, V(d, s8), EXPECT_D(s8, before.s8[128 + i % 8]))
}

static void check_replicates_and_masks(void){REPLICATE_AND_MASK(2NX8, 1, 2N, s8)
                                                 REPLICATE_AND_MASK(NX16, 2, N, s16)
                                                     REPLICATE_AND_MASK(N_2X32, 4, N_2, s32)}

#define BYTES_FROM(byte) EXPECT_D(s8, before.s8[(byte) + i])

static void check_other_streams(void) {
  int at = n & 63, step = k & 63;
  valign u, spilled[2];
  MODE(IVP_L2U2NX8_XP(V(d, s8), pointer, step), at, at + step, BYTES_FROM(at))
  MODE(IVP_L2AU2NX8_XP(V(d, s8), u, pointer, step), at, at + step, BYTES_FROM(at))
  MODE(IVP_L2AU2NX8_IPI(V(d, s8), u, pointer, 7), at, at + 7, BYTES_FROM(at))
  MODE(IVP_L2AU2NX8_IP(V(d, s8), u, pointer), at, at + 64, BYTES_FROM(at))
  RUN(IVP_L2A4NX8_IP(V(d2, s8), V(d, s8), u, pointer));
  BYTES_FROM(at + 64);
  EACH(64, 8, d2.s8[i], before.s8[at + 128 + i]);
  RUN(IVP_SALIGN_I(IVP_MALIGN(u), spilled, 64); u = IVP_LALIGN_I(spilled, 64);
      IVP_LA2NX8_IPI(V(d, s8), u, pointer, 9));
  BYTES_FROM(at + 192);
  expect_memory(at + 201);
  MODE(IVP_LA2NX8_PPXU(u, pointer, step);
       IVP_LA2NX8_IP(V(d, s8), u, pointer), at, at + step + 64, BYTES_FROM(at + step))
  MODE(u = IVP_ZALIGN(); IVP_SA2NX8_IP(V(a, s8), u, pointer);
       IVP_SAPOS2NX8_FPXP(u, pointer, step), at, at + 64 + step, WRITE(at, 64, s8, s8, a, 1))
}

#define OFFSETS(u, m)                                                                              \
  for (int i = 0; i < COUNT(u); i++)                                                               \
  c.u[i] = draw_random_word() % SIZE & -(BITS(m) / 8)
#define SCATTERED(count, u, m, enabled, change)                                                    \
  for (int i = 0; i < count; i++)                                                                  \
    if (enabled)                                                                                   \
  AT(expected_memory, m, c.u[i], 0) change
#define SCATTER(call, ...) MODE(call; IVP_SCATTERW(), 0, 0, SCATTERED(__VA_ARGS__))

#define GATHER_AND_SCATTER(shape, t, u, m)                                                         \
  OFFSETS(u, m);                                                                                   \
  reset(0);                                                                                        \
  VECTOR(t, IVP_GATHERD##shape(IVP_GATHERA##shape(pointer, V(c, u))), AT(before, m, c.u[i], 0));   \
  VECTOR(t, IVP_GATHERD##shape(IVP_GATHERA##shape##T(pointer, V(c, u), V(p, t))),                  \
         BIT(p) ? AT(before, m, c.u[i], 0) : 0);                                                   \
  SCATTER(IVP_SCATTER##shape(V(a, t), pointer, V(c, u)), COUNT(t), u, m, 1, = a.t[i])              \
  SCATTER(IVP_SCATTER##shape##T(V(a, t), pointer, V(c, u), V(p, t)), COUNT(t), u, m, BIT(p),       \
          = a.t[i])

#define HALF_SCATTER(half, first)                                                                  \
  SCATTER(IVP_SCATTER2NX8_##half(V(a, s8), pointer, V(c, u16)), 32, u16, s8, 1, = a.s8[first + i]) \
  SCATTER(IVP_SCATTER2NX8T_##half(V(a, s8), pointer, V(c, u16), V(p, s8)), 32, u16, s8,            \
          p.bits >> (first + i) & 1, = a.s8[first + i])

static void check_gathers(void) {
  GATHER_AND_SCATTER(N_2X32, s32, u32, s32)
  GATHER_AND_SCATTER(NX16, s16, u16, s16)
  SCATTER(IVP_SCATTERINCNX16(pointer, V(c, u16)), 32, u16, u16, 1, += 1)
  SCATTER(IVP_SCATTERINCNX16T(pointer, V(c, u16), V(p, u16)), 32, u16, u16, BIT(p), += 1)
  GATHER_AND_SCATTER(NX8U, u16, u16, u8)
  GATHER_AND_SCATTER(NX8S, s16, u16, s8)
  HALF_SCATTER(L, 0)
  HALF_SCATTER(H, 32)
  RUN(V(d, s8) = IVP_GATHERD2NX8_L(IVP_MOVGATHERD(V(a, s16)));
      IVP_GATHERD2NX8_H(V(d, s8), IVP_MOVGATHERD(V(b, s16))));
  EXPECT_D(s8, (i < 32 ? a : b).s16[i % 32]);
}

static void check_all(void) {
  for (int i = 0; i < SIZE / 4; i++)
    before.u32[i] = draw_random_word();
  LAYOUTS(CHECK_LAYOUT)
  check_elements();
  check_wide_elements();
  check_replicates_and_masks();
  check_other_streams();
  check_gathers();
}
