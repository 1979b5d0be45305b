/* Runs generated loops and prints a hash of each one's results. Every array starts in the first row
   after a guard page or ends in the last row before one, at any alignment, so an access to a row
   that the source does not touch faults. The hash covers the bytes around each output too. */
#include "guard.h"
#include "loops.h"
#include <stdio.h>
#include <string.h>

enum { PAGE = 4096, LINE = 64, ARENA = 20 * PAGE, MARGIN = 2 * LINE, RUNS = 9 };
enum { RANDOM, EXTREME, SMALL, CONSTANT, FLOATS, POOLS };

static struct {
  uint8_t guard[PAGE], bytes[ARENA];
} arenas[ARRAYS + 1] __attribute__((aligned(PAGE)));
static uint32_t pools[POOLS][(ARENA + PAGE) / 4];
static uint32_t state;

static uint32_t draw_below(uint32_t limit) { return (draw_random(&state) >> 4) % limit; }

static void fill_pools(void) {
  static const uint32_t extremes[] = {0,          0xffffffff, 0x80808080, 0x7f7f7f7f,
                                      0x80008000, 0x7fff7fff, 0x80000000, 0x7fffffff};
  state = 1;
  for (size_t i = 0; i < sizeof *pools / 4; i++) {
    uint32_t word = draw_random(&state);
    float real = (float)((int)(word >> 16) - 32768) / 64;
    pools[RANDOM][i] = word;
    pools[EXTREME][i] = extremes[word >> 29];
    pools[SMALL][i] = word & 0x03010703;
    pools[CONSTANT][i] = 0xffffffff;
    memcpy(&pools[FLOATS][i], &real, 4);
  }
}

static int get_extent(array_shape shape, int n) {
  n = shape.is_half ? (n + 1) / 2 : n;
  return n ? (shape.stride * ((n - 1) >> shape.slowness) + shape.reach + 1) * shape.size : 0;
}

/* The part of an arena that a run fills and checks. */
typedef struct {
  uint8_t *begin, *end;
} span;

static span get_surrounding_span(int array, const uint8_t *data, int bytes) {
  uint8_t *arena = arenas[array].bytes;
  int begin = (int)(data - arena) / LINE * LINE - MARGIN;
  int end = ((int)(data - arena) + bytes) / LINE * LINE + MARGIN;
  return (span){arena + (begin < 0 ? 0 : begin), arena + (end > ARENA ? ARENA : end)};
}

static uint32_t run_loop(const random_loop *loop, int n, uint32_t hash) {
  void *arrays[ARRAYS];
  span spans[ARRAYS] = {0};
  int flavor = draw_below(2) ? RANDOM : (int)draw_below(FLOATS);
  for (int a = 0; a < ARRAYS; a++) {
    array_shape shape = loop->shapes[a];
    if (!shape.size)
      continue;
    int bytes = get_extent(shape, n),
        slack = draw_below(3) ? (int)draw_below(LINE / shape.size) * shape.size : 0;
    int home = a;
    uint8_t *data = arenas[a].bytes + (draw_below(2) ? slack : ARENA - bytes - slack);
    if (a == FIRST_OUTPUT && loop->may_overlap && draw_below(2)) {
      int reach = draw_below(2) ? 3 : 200;
      uint8_t *near = (uint8_t *)arrays[0] + ((int)draw_below(2 * reach + 1) - reach) * shape.size;
      if (near >= arenas[0].bytes && near + bytes <= arenas[0].bytes + ARENA)
        data = near, home = 0;
    }
    arrays[a] = data;
    spans[a] = get_surrounding_span(home, data, bytes);
    memcpy(spans[a].begin, pools[shape.is_float ? FLOATS : flavor] + draw_below(PAGE / 4),
           spans[a].end - spans[a].begin);
  }
  if (loop->shapes[GATE].size)
    memset((uint8_t *)arrays[GATE] + (n + 1) / 2, 0, n / 2);

  int parameters[4];
  parameters[0] = (int)draw_random(&state);
  parameters[1] = (int)draw_below(600) - 200;
  parameters[2] = (int)draw_below(15) + 1;
  parameters[3] = (int)draw_below(256) - 128;
  int64_t results[RESULTS] = {0};
  loop->run(arrays, n, parameters, results);

  for (int a = FIRST_OUTPUT; a < ARRAYS; a++)
    for (uint32_t *word = (uint32_t *)spans[a].begin; word != (uint32_t *)spans[a].end; word++)
      hash = (hash << 5 | hash >> 27) + *word;
  for (int r = 0; r < RESULTS; r++)
    hash = (hash * 31 + (uint32_t)results[r]) * 31 + (uint32_t)(results[r] >> 32);
  return hash;
}

/* Long enough, now and then, to overflow every narrow sum that is not drained. */
static int choose_length(const random_loop *loop, int run) {
  int longest = ARENA;
  for (int a = 0; a < ARRAYS; a++)
    while (get_extent(loop->shapes[a], longest) > ARENA - LINE)
      longest -= 499;
  if (loop->length)
    return loop->length;
  if (run == 0)
    return draw_below(8) ? 500 + (int)draw_below(1500) : longest;
  return run == 1 ? (int)draw_below(4) * LINE + (int)draw_below(2) : (int)draw_below(201);
}

int main(void) {
  for (int a = 0; a <= ARRAYS; a++)
    protect_page(arenas[a].guard);
  fill_pools();
  for (const random_loop *loop = loops; loop < loops + loop_count; loop++) {
    uint32_t hash = 0;
    state = loop->number * 2654435761U | 1;
    for (int run = 0; run < RUNS; run++)
      hash = run_loop(loop, choose_length(loop, run), hash);
    printf("loop %d: %08x\n", loop->number, (unsigned)hash);
  }
}
