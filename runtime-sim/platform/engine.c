#include "runtime-sim/platform/engine.h"

#include <string.h>

enum { MAX_JUMPS = 16, MAX_ROWS = 1 << 24, MAX_BYTES = 1 << 30 };

/* Sets the region's bounds. Returns the beats of its rows, or -1 if one is inaccessible. */
static int64_t measure_region(const q7_dma_transfer *transfer, q7_dma_region *region,
                              bool is_write) {
  int64_t beat_count = 0;
  region->lowest = (q7_dma_word)-1;
  for (uint32_t tile = 0; tile < transfer->tile_count; tile++)
    for (uint32_t row = 0; row < transfer->row_count; row++) {
      q7_dma_word address = q7_get_row_address(region, tile, row);
      if (!q7_map_dma_bytes(address, transfer->row_bytes, is_write))
        return -1;
      region->lowest = __builtin_elementwise_min(region->lowest, address);
      region->end = __builtin_elementwise_max(region->end, address + transfer->row_bytes);
      beat_count += q7_count_beats(address, transfer->row_bytes);
    }
  return beat_count;
}

/* Returns an error bit, or 0. */
static uint32_t validate_transfer(q7_dma_transfer *transfer) {
  uint64_t row_count = (uint64_t)transfer->row_count * transfer->tile_count;
  if (!transfer->source.address || !transfer->destination.address)
    return IDMA_ERR_DESC_NULL_ADDR;
  if (row_count > MAX_ROWS || row_count * transfer->row_bytes > MAX_BYTES)
    return IDMA_ERR_DESC_BAD_PARAMS;
  if (!row_count || !transfer->row_bytes) {
    transfer->tile_count = 0;
    return 0;
  }
  int64_t read_beats = measure_region(transfer, &transfer->source, false),
          write_beats = measure_region(transfer, &transfer->destination, true);
  if (read_beats < 0 || write_beats < 0)
    return read_beats < 0 ? IDMA_ERR_READ_ADDR : IDMA_ERR_WRITE_ADDR;
  transfer->beat_count = __builtin_elementwise_max(read_beats, write_beats);
  return 0;
}

static bool fetch_words(q7_dma_word address, q7_dma_word *words, uint32_t count) {
  const void *bytes = address % 4 ? NULL : q7_map_dma_bytes(address, count * sizeof *words, false);
  return bytes && memcpy(words, bytes, count * sizeof *words);
}

/* Decodes the next descriptor. Returns an error bit, or 0. */
static uint32_t fetch_descriptor(q7_dma_channel *channel, q7_dma_transfer *transfer) {
  q7_dma_word words[IDMA_DESC_WORDS(IDMA_64B_DESC_CODE)] = {[IDMA_WORD_ROW_COUNT] = 1,
                                                            [IDMA_WORD_TILE_COUNT] = 1};
  transfer->descriptor = channel->next_descriptor;
  for (unsigned jump_count = 0;; jump_count++) {
    if (!fetch_words(transfer->descriptor, words, 1))
      return IDMA_ERR_FETCH_ADDR;
    if (words[IDMA_WORD_CONTROL] % 4 || !words[IDMA_WORD_CONTROL] || jump_count == MAX_JUMPS)
      break;
    transfer->descriptor = words[IDMA_WORD_CONTROL];
  }
  uint32_t type = transfer->type = words[IDMA_WORD_CONTROL] & IDMA_DESC_CODE_MASK;
  if (type != IDMA_1D_DESC_CODE && type != IDMA_2D_DESC_CODE && type != IDMA_64B_DESC_CODE)
    return IDMA_ERR_DESC_UNKNW;
  if (!fetch_words(transfer->descriptor, words, IDMA_DESC_WORDS(type)))
    return IDMA_ERR_FETCH_ADDR;
  channel->next_descriptor = transfer->descriptor + IDMA_DESC_WORDS(type) * sizeof *words;
  transfer->source = (q7_dma_region){.address = words[IDMA_WORD_SOURCE],
                                     .row_pitch = words[IDMA_WORD_SOURCE_PITCH],
                                     .tile_pitch = words[IDMA_WORD_SOURCE_TILE_PITCH]};
  transfer->destination = (q7_dma_region){.address = words[IDMA_WORD_DESTINATION],
                                          .row_pitch = words[IDMA_WORD_DESTINATION_PITCH],
                                          .tile_pitch = words[IDMA_WORD_DESTINATION_TILE_PITCH]};
  transfer->row_bytes = words[IDMA_WORD_ROW_BYTES];
  transfer->row_count = words[IDMA_WORD_ROW_COUNT];
  transfer->tile_count = words[IDMA_WORD_TILE_COUNT];
  return validate_transfer(transfer);
}

static void schedule_descriptors(q7_dma_channel *channel, uint32_t count, uint64_t now,
                                 uint32_t origin) {
  for (; count; count--) {
    uint64_t unfinished = channel->scheduled - channel->finished;
    if (unfinished && q7_get_transfer(channel, channel->scheduled - 1)->error)
      break;
    if (channel->scheduled - channel->acknowledged == Q7_DMA_QUEUE_SIZE)
      channel->acknowledged++;
    q7_dma_transfer *transfer = q7_get_transfer(channel, channel->scheduled++);
    *transfer = (q7_dma_transfer){.origin = origin, .schedule_time = now};
    transfer->error = unfinished == Q7_DMA_QUEUE_SIZE - 1 ? IDMA_ERR_DESC_OVFL
                                                          : fetch_descriptor(channel, transfer);
  }
  channel->overflow_count += count;
}

/* Returns an error bit if the memory's protection has changed since validation, or 0. */
static uint32_t copy_rows(const q7_dma_transfer *transfer) {
  for (uint32_t tile = 0; tile < transfer->tile_count; tile++)
    for (uint32_t row = 0; row < transfer->row_count; row++) {
      uint32_t size = transfer->row_bytes;
      void *source =
               q7_map_dma_bytes(q7_get_row_address(&transfer->source, tile, row), size, false),
           *destination =
               q7_map_dma_bytes(q7_get_row_address(&transfer->destination, tile, row), size, true);
      if (!source || !destination)
        return source ? IDMA_ERR_WRITE_ADDR : IDMA_ERR_READ_ADDR;
      memmove(destination, source, size);
    }
  return 0;
}

void q7_advance_channel(q7_dma_channel *channel, uint64_t now) {
  while (channel->finished < channel->scheduled && !channel->error) {
    q7_dma_transfer *transfer = q7_get_transfer(channel, channel->finished);
    if (!channel->is_running) {
      if (channel->control != IDMA_CONTROL_ENABLE)
        return;
      transfer->start_time = __builtin_elementwise_max(channel->free_time, transfer->schedule_time);
      transfer->end_time =
          transfer->start_time + (transfer->error ? 0 : q7_start_transfer(transfer));
      channel->free_time = transfer->end_time;
      channel->is_running = true;
    }
    if (transfer->end_time > now)
      return;
    channel->is_running = false;
    channel->error = transfer->error = transfer->error ?: copy_rows(transfer);
    channel->finished += !channel->error;
    q7_record_transfer(channel, transfer);
  }
}

static uint32_t get_state(const q7_dma_channel *channel) {
  if (channel->error)
    return IDMA_STATE_ERROR;
  if (channel->is_running)
    return IDMA_STATE_BUSY;
  if (channel->finished < channel->scheduled)
    return IDMA_STATE_HALT;
  if (channel->control != IDMA_CONTROL_ENABLE)
    return IDMA_STATE_IDLE;
  return channel->scheduled ? IDMA_STATE_DONE : IDMA_STATE_STANDBY;
}

bool q7_read_dma_register(q7_dma_channel *channel, uint32_t offset, uint64_t now,
                          q7_dma_word *value) {
  q7_advance_channel(channel, now);
  uint64_t unfinished = channel->scheduled - channel->finished;
  const q7_dma_transfer *current =
      q7_get_transfer(channel, channel->finished - (channel->finished && !unfinished));
  if (offset == IDMA_REG_NUM_DESC || (offset == IDMA_REG_STATUS && !unfinished))
    channel->acknowledged = channel->finished;
#define READ(name, expression)                                                                     \
  case IDMA_REG_##name:                                                                            \
    *value = expression;                                                                           \
    return true
  switch (offset) {
    READ(SETTINGS, channel->settings);
    READ(TIMEOUT, channel->timeout);
    READ(DESC_START, channel->first_descriptor);
    READ(NUM_DESC, unfinished + channel->overflow_count);
    READ(CONTROL, channel->control);
    READ(USERPRIV, channel->privilege);
    READ(STATUS, get_state(channel) | channel->error << IDMA_ERRCODES_SHIFT);
    READ(CURR_DESC, current->descriptor);
    READ(DESC_TYPE, current->type);
    READ(SRC_ADDR, current->source.address);
    READ(DST_ADDR, current->destination.address);
  }
#undef READ
  return false;
}

static void write_control(q7_dma_channel *channel, uint32_t value, uint64_t now) {
  channel->control = value & IDMA_CONTROL_PAUSE ?: value & IDMA_CONTROL_ENABLE;
  if (channel->control == IDMA_CONTROL_RESET) {
    channel->acknowledged = channel->finished = channel->scheduled = 0;
    channel->error = channel->overflow_count = channel->is_running = 0;
  }
  if (!channel->is_running)
    channel->free_time = now;
}

bool q7_write_dma_register(q7_dma_channel *channel, uint32_t offset, uint64_t now,
                           q7_dma_word value, uint32_t origin) {
  q7_advance_channel(channel, now);
  switch (offset) {
  case IDMA_REG_SETTINGS:
    channel->settings = value;
    break;
  case IDMA_REG_TIMEOUT:
    channel->timeout = value;
    break;
  case IDMA_REG_USERPRIV:
    channel->privilege = value;
    break;
  case IDMA_REG_DESC_START:
    channel->first_descriptor = channel->next_descriptor = value;
    break;
  case IDMA_REG_DESC_INC:
    schedule_descriptors(channel, value, now, origin);
    break;
  case IDMA_REG_CONTROL:
    write_control(channel, value, now);
    break;
  default:
    return false;
  }
  q7_advance_channel(channel, now);
  return true;
}
