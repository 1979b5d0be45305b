/* One channel of the iDMA engine. q7-sim runs it on guest memory, and --host on native memory. */
#ifndef Q7_RUNTIME_SIM_PLATFORM_ENGINE_H
#define Q7_RUNTIME_SIM_PLATFORM_ENGINE_H

#include "runtime-sim/platform/include/xtensa/idma_registers.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __Q7_HOST__
typedef uintptr_t q7_dma_word;
#else
typedef uint32_t q7_dma_word;
#endif

enum { Q7_DMA_QUEUE_SIZE = 4096 };

/* The rows that a transfer reads, or those that it writes. */
typedef struct {
  q7_dma_word address;
  int32_t row_pitch, tile_pitch;
  q7_dma_word lowest, end; /* the bounds of all rows */
} q7_dma_region;

typedef struct {
  q7_dma_word descriptor;
  q7_dma_region source, destination;
  uint32_t type, row_bytes, row_count, tile_count;
  uint32_t error;  /* IDMA_ERR_*, raised when it would start */
  uint32_t origin; /* the address of the code that scheduled it */
  uint64_t beat_count, schedule_time, start_time, end_time;
} q7_dma_transfer;

/* Transfers are numbered in order: acknowledged <= finished <= scheduled. One is acknowledged once
   the program has read a register that shows it as finished. */
typedef struct {
  q7_dma_transfer queue[Q7_DMA_QUEUE_SIZE];
  uint64_t acknowledged, finished, scheduled;
  uint64_t free_time;      /* the next transfer starts no earlier */
  uint32_t overflow_count; /* descriptors that were scheduled behind a faulty one */
  uint32_t settings, timeout, privilege, control, error;
  q7_dma_word first_descriptor, next_descriptor;
  bool is_running; /* transfer number `finished` has started */
} q7_dma_channel;

static inline q7_dma_transfer *q7_get_transfer(q7_dma_channel *channel, uint64_t number) {
  return &channel->queue[number % Q7_DMA_QUEUE_SIZE];
}

static inline q7_dma_word q7_get_row_address(const q7_dma_region *region, uint32_t tile,
                                             uint32_t row) {
  return region->address + (int64_t)tile * region->tile_pitch + (int64_t)row * region->row_pitch;
}

/* Performs the transfers that end by `now`. */
void q7_advance_channel(q7_dma_channel *channel, uint64_t now);

/* These return false if there is no readable, or writable, register at `offset`. */
bool q7_read_dma_register(q7_dma_channel *channel, uint32_t offset, uint64_t now,
                          q7_dma_word *value);
bool q7_write_dma_register(q7_dma_channel *channel, uint32_t offset, uint64_t now,
                           q7_dma_word value, uint32_t origin);

/* The environment defines the rest. */

/* The bytes, or NULL if the engine cannot access them all. */
void *q7_map_dma_bytes(q7_dma_word address, uint32_t size, bool is_write);
/* The number of bus cycles that one row takes. */
uint32_t q7_count_beats(q7_dma_word address, uint32_t size);
/* Called once, when a transfer starts. Returns its duration. */
uint64_t q7_start_transfer(const q7_dma_transfer *transfer);
/* Called when a transfer has finished or, if its `error` is set, failed. */
void q7_record_transfer(const q7_dma_channel *channel, const q7_dma_transfer *transfer);

#endif
