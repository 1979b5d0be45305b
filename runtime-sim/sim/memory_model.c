#include "runtime-sim/sim/memory_model.h"

enum { CACHE_BYTES = 16384, WAY_COUNT = 4, CACHE_LINE_BYTES = 64 };
enum { SET_COUNT = CACHE_BYTES / WAY_COUNT / CACHE_LINE_BYTES };

/* Line numbers, the most recently used first. Line 0 is not in system RAM, so it means empty. */
static uint32_t sets[SET_COUNT][WAY_COUNT];

/* Makes the line the most recently used of its set. Returns whether it was there. */
static bool promote_line(uint32_t line) {
  uint32_t *ways = sets[line % SET_COUNT], displaced = line;
  for (unsigned way = 0; way < WAY_COUNT; way++) {
    uint32_t previous = ways[way];
    ways[way] = displaced;
    if (previous == line)
      return true;
    displaced = previous;
  }
  return false;
}

HANDLER(fetch_block) {
  uint32_t line = op->site->pc / CACHE_LINE_BYTES, last = (op->block->end - 1) / CACHE_LINE_BYTES;
  for (; line <= last; line++)
    if (sets[line % SET_COUNT][0] != line && !promote_line(line))
      add_stall(m, op->site, STALL_INSTRUCTION_CACHE,
                m->core.values[Q7_SYSTEM_RAM_LATENCY] + count_beats(m, 0, CACHE_LINE_BYTES));
  GO_TO(op + 1);
}
