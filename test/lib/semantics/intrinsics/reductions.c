// Integer reductions.
// RUN: %clang -O0 "%s" -o "%t.0" && %sim "%t.0"
// RUN: %clang -O2 "%s" -o "%t.2" && %sim "%t.2"
// RUN: q7-clang --host "%s" -o "%t.host" -lm && timeout 60 "%t.host"

#include "../Inputs/check.h"

static int64_t sum(int64_t x, int64_t y) { return x + y; }

static int64_t fold(int64_t (*combine)(int64_t, int64_t), int count, int is_signed,
                    uint64_t lanes) {
  int64_t result = 0;
  for (int i = 0, seen = 0; i < count; i++) {
    int64_t lane = count == 64 ? L(a, u8) : count == 32 ? L(a, u16) : L(a, u32);
    if (is_signed)
      lane = extend(512 / count, lane);
    if (lanes >> i & 1)
      result = seen++ ? combine(result, lane) : lane;
  }
  return result;
}

#define FOLD(combine, t, lanes) fold(combine, COUNT(t), #t[0] == 's', lanes)
#define WHOLE(name, t, combine, finish) SCALAR(name(V(a, t)), finish(FOLD(combine, t, -1)))
#define MASKED(name, t, combine, finish)                                                           \
  SCALAR(name##T(V(a, t), V(p, t)), finish(FOLD(combine, t, p.bits)))
#define BOTH(name, t, combine, finish)                                                             \
  WHOLE(name, t, combine, finish);                                                                 \
  MASKED(name, t, combine, finish)
#define SATURATED(x) saturate(16, x)

#define EXTREME(name, t, combine)                                                                  \
  WHOLE(IVP_R##name, t, combine, );                                                                \
  RUN(IVP_RB##name(V(f, t), V(d, t), V(a, t)));                                                    \
  EXPECT_D(t, scalar);                                                                             \
  EXPECT_F(t, L(a, t) == scalar)

#define EVERY_WIDTH(shape, s, u, lanes)                                                            \
  BOTH(IVP_RADD##shape, s, sum, (int32_t));                                                        \
  EXTREME(MAX##shape, s, max);                                                                     \
  EXTREME(MIN##shape, s, min);                                                                     \
  EXTREME(MAXU##shape, u, max);                                                                    \
  EXTREME(MINU##shape, u, min);

static void check_all(void) {
  FOR_ALL_WIDTHS(EVERY_WIDTH)
  BOTH(IVP_RADDU2NX8, u8, sum, );
  BOTH(IVP_RADDUNX16, u16, sum, );
  BOTH(IVP_RADDSNX16, s16, sum, SATURATED);
  MASKED(IVP_RMAXNX16, s16, max, );
  MASKED(IVP_RMINNX16, s16, min, );
  MASKED(IVP_RMAXUNX16, u16, max, );
  MASKED(IVP_RMINUNX16, u16, min, );
}
