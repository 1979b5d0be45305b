#include "runtime-sim/sim/race.h"

#include "runtime-sim/sim/dma.h"
#include "runtime-sim/sim/fault.h"

#include <string.h>

typedef struct {
  uint32_t pc, link, origin;
  bool is_store;
} race;

static Q7_LIST(race) races;

/* Whether one of the tile's rows overlaps the range. */
static bool overlaps_tile(const q7_dma_transfer *transfer, const q7_dma_region *region,
                          uint32_t tile, byte_range range) {
  int64_t pitch = llabs(region->row_pitch), last_row = transfer->row_count - 1,
          lowest = q7_get_row_address(region, tile, region->row_pitch < 0 ? last_row : 0),
          last_byte = (int64_t)range.address + range.size - 1;
  if (last_byte < lowest)
    return false;
  /* Of the rows that start before the range ends, the highest reaches furthest. */
  int64_t row = pitch ? __builtin_elementwise_min((last_byte - lowest) / pitch, last_row) : 0;
  return lowest + row * pitch + transfer->row_bytes > range.address;
}

static bool overlaps_region(const q7_dma_transfer *transfer, const q7_dma_region *region,
                            byte_range range) {
  if (range.address >= region->end || range.address + range.size <= region->lowest)
    return false;
  for (uint32_t tile = 0; tile < transfer->tile_count; tile++)
    if (overlaps_tile(transfer, region, tile, range))
      return true;
  return false;
}

/* Without a line table, a function stands for its lines. */
static bool is_same_line(const machine *m, uint32_t first_pc, uint32_t second_pc) {
  q7_position first = q7_find_source_position(m->program, first_pc),
              second = q7_find_source_position(m->program, second_pc);
  return q7_find_function(m->program, first_pc) == q7_find_function(m->program, second_pc) &&
         first.line == second.line && !strcmp(first.file ?: "", second.file ?: "");
}

__attribute__((cold, noinline)) static void report_race(machine *m, step *op, byte_range range,
                                                        bool is_store, bool is_in_destination,
                                                        const q7_dma_transfer *transfer) {
  race found = {op->site->pc, m->link, transfer->origin, is_store};
  Q7_FOR_EACH(known, races) {
    if (known->pc == found.pc && known->link == found.link && known->origin == found.origin)
      return;
  }
  bool is_new = true;
  Q7_FOR_EACH(known, races) {
    is_new &= known->is_store != is_store || !is_same_line(m, known->pc, found.pc) ||
              !is_same_line(m, known->link - 1, found.link - 1) ||
              !is_same_line(m, known->origin, found.origin);
  }
  Q7_APPEND(races) = found;
  m->current = op;
  if (is_new)
    report_warning(m,
                   "DMA race: %s %s %u byte(s) at 0x%08x, in the %s of the transfer scheduled at "
                   "%s, without waiting for that transfer",
                   describe_code_address(m, found.pc), is_store ? "writes" : "reads", range.size,
                   range.address, is_in_destination ? "destination" : "source",
                   describe_code_address(m, found.origin));
}

static void check_channel(machine *m, q7_dma_channel *channel, step *op, byte_range range,
                          bool is_store) {
  for (uint64_t number = channel->acknowledged; number < channel->scheduled; number++) {
    const q7_dma_transfer *transfer = q7_get_transfer(channel, number);
    bool is_in_destination = overlaps_region(transfer, &transfer->destination, range);
    if (!is_in_destination && !(is_store && overlaps_region(transfer, &transfer->source, range)))
      continue;
    if (transfer->error || (channel->error && number >= channel->finished))
      return; /* it will never run */
    report_race(m, op, range, is_store, is_in_destination, transfer);
    /* Only a racing access can tell that transfers are performed lazily. */
    advance_dma(m);
    return;
  }
}

void check_race(machine *m, step *op, byte_range range, bool is_store) {
  for (unsigned i = 0; i < m->core.values[Q7_DMA_CHANNELS]; i++)
    check_channel(m, &dma_channels[i], op, range, is_store);
}
