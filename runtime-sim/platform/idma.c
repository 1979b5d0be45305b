/* libidma. Only functions named idma_* write IDMA_REG_DESC_INC, and they call no other such
   function: the simulator attributes a transfer to their caller. */
#define __IDMA_LIBRARY
#include <xtensa/idma.h>

#include "lib/isa/core_file.h"

#define INLINE __attribute__((always_inline)) static inline

/* The status of a task that has not been scheduled since its last change. */
enum { TASK_UNSCHEDULED = INT32_MIN };

typedef struct __attribute__((may_alias)) buffer_header {
  struct buffer_header *next_task;
  idma_callback_fn callback;
  void *callback_data;
  int32_t channel, type, descriptor_count;
  int32_t add_slot, schedule_slot, retire_slot;
  int32_t unfinished;       /* as of the last poll; in a task, also an IDMA_TASK_* value */
  uint32_t scheduled_count; /* of a ring, so far; of a task, each time */
  bool is_task;
} buffer_header;
_Static_assert(sizeof(buffer_header) <= __IDMA_HEADER_WORDS * sizeof(idma_buffer_t), "");

typedef struct {
  buffer_header *ring, *first_task, *last_task;
  int32_t unfinished_in_tasks;
  idma_err_callback_fn on_error;
  idma_error_details_t error;
} channel_state;

static channel_state channels[Q7_MAX_DMA_CHANNELS];

/* idma_init alone compares with the core's count, which costs a load from system RAM. */
static bool is_channel(int32_t channel) { return (uint32_t)channel < Q7_MAX_DMA_CHANNELS; }

static uintptr_t *get_descriptor(buffer_header *buffer, int32_t slot) {
  return (uintptr_t *)buffer + __IDMA_HEADER_WORDS + 4 * slot * buffer->type;
}

static uint32_t get_descriptor_code(idma_type_t type) {
  return type == IDMA_1D_DESC   ? IDMA_1D_DESC_CODE
         : type == IDMA_2D_DESC ? IDMA_2D_DESC_CODE
                                : IDMA_64B_DESC_CODE;
}

static int32_t advance_slot(const buffer_header *buffer, int32_t slot, int32_t count) {
  slot += count;
  return slot < buffer->descriptor_count ? slot : slot - buffer->descriptor_count;
}

/* A callback may call the library, so the state is consistent before each. */
static void finish_first_task(channel_state *state, int32_t status) {
  buffer_header *task = state->first_task;
  state->first_task = task->next_task;
  state->unfinished_in_tasks -= task->unfinished;
  task->unfinished = status;
  if (task->callback)
    task->callback(task->callback_data);
}

static void record_error(int32_t channel, uint32_t status) {
  channel_state *state = &channels[channel];
  if (state->error.err_type)
    return;
  state->error = (idma_error_details_t){
      status >> IDMA_ERRCODES_SHIFT, READ_IDMA_REG(channel, IDMA_REG_CURR_DESC),
      READ_IDMA_REG(channel, IDMA_REG_SRC_ADDR), READ_IDMA_REG(channel, IDMA_REG_DST_ADDR)};
  for (int32_t result = IDMA_TASK_ERROR; state->first_task && state->error.err_type;
       result = IDMA_TASK_ABORTED)
    finish_first_task(state, result);
  if (state->on_error)
    state->on_error(&state->error);
}

/* Retires the finished descriptors. Returns the number of the others, or a negative status. */
INLINE int32_t poll_channel(int32_t channel) {
  if (!is_channel(channel))
    return IDMA_ERR_BAD_CHAN;
  channel_state *state = &channels[channel];
  buffer_header *ring = state->ring;
  int32_t remaining = READ_IDMA_REG(channel, IDMA_REG_NUM_DESC);
  while (ring ? ring->unfinished > remaining : state->unfinished_in_tasks > remaining) {
    if (ring) {
      uintptr_t control = *get_descriptor(ring, ring->retire_slot);
      ring->retire_slot = advance_slot(ring, ring->retire_slot, 1);
      ring->unfinished--;
      if (!ring->callback || !(control & DESC_NOTIFY_W_INT))
        continue;
      ring->callback(ring->callback_data);
    } else {
      state->unfinished_in_tasks--;
      if (--state->first_task->unfinished)
        continue;
      finish_first_task(state, IDMA_TASK_DONE);
    }
    ring = state->ring;
    remaining = READ_IDMA_REG(channel, IDMA_REG_NUM_DESC);
  }
  uint32_t status = remaining ? READ_IDMA_REG(channel, IDMA_REG_STATUS) : IDMA_STATE_DONE;
  if ((status & IDMA_STATE_MASK) != IDMA_STATE_ERROR)
    return remaining;
  /* More descriptors may have finished between the two reads; the next poll retires them. */
  if ((int32_t)READ_IDMA_REG(channel, IDMA_REG_NUM_DESC) != remaining)
    return remaining;
  record_error(channel, status);
  return IDMA_ERR_HW_ERROR;
}

/* Waits until at most `limit` descriptors are unfinished. Returns as poll_channel does. */
static int32_t wait_for_channel(int32_t channel, int32_t limit) {
  int32_t remaining;
  do
    remaining = poll_channel(channel);
  while (remaining > limit);
  return remaining;
}

static int32_t count_unfinished(int32_t channel) { return wait_for_channel(channel, INT32_MAX); }

static idma_status_t get_status(int32_t result) { return result < 0 ? result : IDMA_OK; }

INLINE void reset_channel(int32_t channel, uint32_t settings, uint32_t timeout,
                          idma_err_callback_fn on_error) {
  WRITE_IDMA_REG(channel, IDMA_REG_CONTROL, IDMA_CONTROL_RESET);
  channels[channel] = (channel_state){.on_error = on_error};
  WRITE_IDMA_REG(channel, IDMA_REG_SETTINGS, settings);
  WRITE_IDMA_REG(channel, IDMA_REG_TIMEOUT, timeout);
  idma_resume(channel);
}

idma_status_t idma_init(int32_t channel, uint32_t flags, idma_max_block_t max_block,
                        uint32_t max_requests, idma_ticks_cyc_t tick, uint32_t timeout_ticks,
                        idma_err_callback_fn on_error) {
  if ((uint32_t)channel >= __idma_channel_count)
    return IDMA_ERR_BAD_CHAN;
  reset_channel(channel,
                (max_block & 3) << 2 | (flags & IDMA_OCD_HALT_ON) << 6 | (max_requests & 63) << 8,
                (tick & 7) | timeout_ticks << 3, on_error);
  return IDMA_OK;
}

void idma_pause(int32_t channel) { WRITE_IDMA_REG(channel, IDMA_REG_CONTROL, IDMA_CONTROL_PAUSE); }

void idma_resume(int32_t channel) {
  WRITE_IDMA_REG(channel, IDMA_REG_CONTROL, IDMA_CONTROL_ENABLE);
}

int32_t idma_buffer_status(int32_t channel) { return count_unfinished(channel); }

uint32_t idma_hw_num_outstanding(int32_t channel) {
  return READ_IDMA_REG(channel, IDMA_REG_NUM_DESC);
}

idma_state_t idma_get_state(int32_t channel) {
  return READ_IDMA_REG(channel, IDMA_REG_STATUS) & IDMA_STATE_MASK;
}

idma_status_t idma_hw_wait_all(int32_t channel) { return wait_for_channel(channel, 0); }

idma_status_t idma_process_tasks(int32_t channel) { return get_status(count_unfinished(channel)); }

idma_status_t idma_sleep(int32_t channel) {
  int32_t remaining = count_unfinished(channel);
  if (!remaining)
    return IDMA_CANT_SLEEP;
  return get_status(remaining < 0 ? remaining : wait_for_channel(channel, remaining - 1));
}

idma_error_details_t *idma_error_details(int32_t channel) {
  return count_unfinished(channel) == IDMA_ERR_BAD_CHAN ? NULL : &channels[channel].error;
}

static idma_status_t initialize_buffer(int32_t channel, idma_buffer_t *storage, idma_type_t type,
                                       int32_t descriptor_count, idma_callback_fn callback,
                                       void *callback_data, bool is_task) {
  if (!is_channel(channel))
    return IDMA_ERR_BAD_CHAN;
  if (!storage || descriptor_count < 1 ||
      (type != IDMA_1D_DESC && type != IDMA_2D_DESC && type != IDMA_64B_DESC))
    return IDMA_ERR_BAD_DESC;
  buffer_header *buffer = (buffer_header *)storage;
  for (buffer_header *task = channels[channel].first_task; task; task = task->next_task)
    if (task == buffer && (count_unfinished(channel), task->unfinished > 0))
      return IDMA_ERR_BUSY;
  if ((READ_IDMA_REG(channel, IDMA_REG_CONTROL) & 3) == IDMA_CONTROL_RESET)
    return IDMA_ERR_NOT_INIT;
  /* The ring and the tasks use the channel in turn. */
  if (!is_task || channels[channel].ring) {
    if (wait_for_channel(channel, 0))
      return IDMA_ERR_HW_ERROR;
    channels[channel].ring = is_task ? NULL : buffer;
  }
  *buffer = (buffer_header){.callback = callback,
                            .callback_data = callback_data,
                            .channel = channel,
                            .type = type,
                            .descriptor_count = descriptor_count,
                            .unfinished = is_task ? TASK_UNSCHEDULED : 0,
                            .is_task = is_task};
  *get_descriptor(buffer, descriptor_count) = (uintptr_t)get_descriptor(buffer, 0);
  if (!is_task)
    WRITE_IDMA_REG(channel, IDMA_REG_DESC_START, (uintptr_t)get_descriptor(buffer, 0));
  return IDMA_OK;
}

idma_status_t idma_init_loop(int32_t channel, idma_buffer_t *buffer, idma_type_t type,
                             int32_t descriptor_count, void *callback_data,
                             idma_callback_fn callback) {
  return initialize_buffer(channel, buffer, type, descriptor_count, callback, callback_data, false);
}

idma_status_t idma_init_task(int32_t channel, idma_buffer_t *task, idma_type_t type,
                             int32_t descriptor_count, idma_callback_fn callback,
                             void *callback_data) {
  return initialize_buffer(channel, task, type, descriptor_count, callback, callback_data, true);
}

typedef struct {
  void *destination;
  const void *source;
  uint32_t row_bytes, flags, row_count, source_pitch, destination_pitch;
  uint32_t tile_count, source_tile_pitch, destination_tile_pitch;
} transfer_shape;

#define MAKE_2D_SHAPE(destination, source, row_bytes, flags, row_count, source_pitch, pitch)       \
  (transfer_shape){destination, source, row_bytes, flags, row_count, source_pitch, pitch, 1, 0, 0}
#define MAKE_1D_SHAPE(destination, source, size, flags)                                            \
  MAKE_2D_SHAPE(destination, source, size, flags, 1, 0, 0)

INLINE idma_status_t add_descriptor(void *storage, transfer_shape shape) {
  buffer_header *buffer = storage;
  if (!buffer || (shape.row_count != 1 && buffer->type == IDMA_1D_DESC) ||
      (shape.tile_count != 1 && buffer->type != IDMA_64B_DESC))
    return IDMA_ERR_BAD_DESC;
  if (buffer->is_task) {
    if (buffer->unfinished > 0 && (count_unfinished(buffer->channel), buffer->unfinished > 0))
      return IDMA_ERR_BUSY;
    if (!buffer->add_slot && buffer->scheduled_count && buffer->unfinished == TASK_UNSCHEDULED)
      return IDMA_ERR_BAD_TASK; /* it is full */
    buffer->unfinished = TASK_UNSCHEDULED;
    buffer->scheduled_count = buffer->add_slot + 1;
  } else {
    /* The number of descriptors that were scheduled after the one in this slot. */
    int32_t younger_count = advance_slot(buffer, buffer->schedule_slot,
                                         buffer->descriptor_count - 1 - buffer->add_slot);
    if (buffer->unfinished > younger_count && wait_for_channel(buffer->channel, younger_count) < 0)
      return IDMA_ERR_HW_ERROR;
  }
  uintptr_t *words = get_descriptor(buffer, buffer->add_slot);
  buffer->add_slot = advance_slot(buffer, buffer->add_slot, 1);
  words[IDMA_WORD_CONTROL] =
      (shape.flags & ~IDMA_DESC_CODE_MASK) | get_descriptor_code(buffer->type);
  words[IDMA_WORD_SOURCE] = (uintptr_t)shape.source;
  words[IDMA_WORD_DESTINATION] = (uintptr_t)shape.destination;
  words[IDMA_WORD_ROW_BYTES] = shape.row_bytes;
  if (buffer->type != IDMA_1D_DESC) {
    words[IDMA_WORD_SOURCE_PITCH] = shape.source_pitch;
    words[IDMA_WORD_DESTINATION_PITCH] = shape.destination_pitch;
    words[IDMA_WORD_ROW_COUNT] = shape.row_count;
  }
  if (buffer->type == IDMA_64B_DESC) {
    words[IDMA_WORD_SOURCE_TILE_PITCH] = shape.source_tile_pitch;
    words[IDMA_WORD_DESTINATION_TILE_PITCH] = shape.destination_tile_pitch;
    words[IDMA_WORD_TILE_COUNT] = shape.tile_count;
  }
  return IDMA_OK;
}

idma_status_t idma_add_desc(idma_buffer_t *buffer, void *destination, const void *source,
                            size_t size, uint32_t flags) {
  return add_descriptor(buffer, MAKE_1D_SHAPE(destination, source, size, flags));
}

idma_status_t idma_add_2d_desc(idma_buffer_t *buffer, void *destination, const void *source,
                               size_t row_bytes, uint32_t flags, uint32_t row_count,
                               uint32_t source_pitch, uint32_t destination_pitch) {
  return add_descriptor(buffer, MAKE_2D_SHAPE(destination, source, row_bytes, flags, row_count,
                                              source_pitch, destination_pitch));
}

idma_status_t idma_add_2d_desc64(idma_buffer_t *buffer, const void *destination, const void *source,
                                 size_t row_bytes, uint32_t flags, uint32_t row_count,
                                 uint32_t source_pitch, uint32_t destination_pitch) {
  return idma_add_3d_desc64(buffer, destination, source, flags, row_bytes, row_count, 1,
                            source_pitch, destination_pitch, 0, 0);
}

idma_status_t idma_add_3d_desc64(idma_buffer_t *buffer, const void *destination, const void *source,
                                 uint32_t flags, size_t row_bytes, uint32_t row_count,
                                 uint32_t tile_count, uint32_t source_pitch,
                                 uint32_t destination_pitch, uint32_t source_tile_pitch,
                                 uint32_t destination_tile_pitch) {
  return add_descriptor(
      buffer, (transfer_shape){*(void *const *)destination, *(void *const *)source, row_bytes,
                               flags, row_count, source_pitch, destination_pitch, tile_count,
                               source_tile_pitch, destination_tile_pitch});
}

INLINE void start_descriptors(int32_t channel, uint32_t count) {
  XT_MEMW();
  WRITE_IDMA_REG(channel, IDMA_REG_DESC_INC, count);
}

/* Schedules `count` descriptors of the ring, after adding `shape` unless it is NULL. */
INLINE int32_t schedule_ring(int32_t channel, uint32_t count, const transfer_shape *shape) {
  if (!is_channel(channel))
    return IDMA_ERR_BAD_CHAN;
  buffer_header *ring = channels[channel].ring;
  if (!ring)
    return IDMA_ERR_NOT_INIT;
  if (count > (uint32_t)ring->descriptor_count)
    return IDMA_ERR_BAD_DESC;
  if (shape) {
    ring->add_slot = ring->schedule_slot;
    idma_status_t status = add_descriptor(ring, *shape);
    if (status)
      return status;
  }
  ring->schedule_slot = advance_slot(ring, ring->schedule_slot, count);
  ring->unfinished += count;
  start_descriptors(channel, count);
  return (ring->scheduled_count += count) & INT32_MAX;
}

int32_t idma_schedule_desc(int32_t channel, uint32_t count) {
  return schedule_ring(channel, count, NULL);
}

int32_t idma_copy_desc(int32_t channel, void *destination, const void *source, size_t size,
                       uint32_t flags) {
  return schedule_ring(channel, 1, &MAKE_1D_SHAPE(destination, source, size, flags));
}

int32_t idma_copy_2d_desc(int32_t channel, void *destination, const void *source, size_t row_bytes,
                          uint32_t flags, uint32_t row_count, uint32_t source_pitch,
                          uint32_t destination_pitch) {
  return schedule_ring(channel, 1,
                       &MAKE_2D_SHAPE(destination, source, row_bytes, flags, row_count,
                                      source_pitch, destination_pitch));
}

int32_t idma_desc_done(int32_t channel, int32_t index) {
  int32_t remaining = count_unfinished(channel);
  if (remaining < 0)
    return remaining;
  const buffer_header *ring = channels[channel].ring;
  if (!ring)
    return IDMA_ERR_NOT_INIT;
  return ((ring->scheduled_count - index) & INT32_MAX) >= (uint32_t)remaining;
}

INLINE idma_status_t schedule_task(buffer_header *task) {
  if (!task || !task->is_task || !task->scheduled_count)
    return IDMA_ERR_BAD_TASK;
  channel_state *state = &channels[task->channel];
  if (task->unfinished > 0 && (count_unfinished(task->channel), task->unfinished > 0))
    return IDMA_ERR_BUSY;
  if (state->ring)
    return IDMA_ERR_BUSY;
  if (state->error.err_type)
    return IDMA_ERR_HW_ERROR;
  uintptr_t first_descriptor = (uintptr_t)get_descriptor(task, 0);
  if (state->first_task) {
    /* The engine follows the jump after the last task when it has another descriptor to run. */
    *get_descriptor(state->last_task, state->last_task->scheduled_count) = first_descriptor;
    state->last_task->next_task = task;
  } else {
    WRITE_IDMA_REG(task->channel, IDMA_REG_DESC_START, first_descriptor);
    state->first_task = task;
  }
  state->last_task = task;
  task->next_task = NULL;
  task->add_slot = 0;
  task->unfinished = task->scheduled_count;
  state->unfinished_in_tasks += task->unfinished;
  start_descriptors(task->channel, task->unfinished);
  return IDMA_OK;
}

idma_status_t idma_schedule_task(idma_buffer_t *task) {
  return schedule_task((buffer_header *)task);
}

INLINE idma_status_t start_copy_task(int32_t channel, idma_buffer_t *task, idma_type_t type,
                                     transfer_shape shape, void *callback_data,
                                     idma_callback_fn callback) {
  return initialize_buffer(channel, task, type, 1, callback, callback_data, true)
             ?: add_descriptor(task, shape) ?: schedule_task((buffer_header *)task);
}

idma_status_t idma_copy_task(int32_t channel, idma_buffer_t *task, void *destination,
                             const void *source, size_t size, uint32_t flags, void *callback_data,
                             idma_callback_fn callback) {
  return start_copy_task(channel, task, IDMA_1D_DESC,
                         MAKE_1D_SHAPE(destination, source, size, flags), callback_data, callback);
}

idma_status_t idma_copy_2d_task(int32_t channel, idma_buffer_t *task, void *destination,
                                const void *source, size_t row_bytes, uint32_t flags,
                                uint32_t row_count, uint32_t source_pitch,
                                uint32_t destination_pitch, void *callback_data,
                                idma_callback_fn callback) {
  return start_copy_task(channel, task, IDMA_2D_DESC,
                         MAKE_2D_SHAPE(destination, source, row_bytes, flags, row_count,
                                       source_pitch, destination_pitch),
                         callback_data, callback);
}

int32_t idma_task_status(idma_buffer_t *storage) {
  buffer_header *task = (buffer_header *)storage;
  if (task->unfinished > 0)
    count_unfinished(task->channel);
  return task->unfinished == TASK_UNSCHEDULED ? IDMA_TASK_EMPTY : task->unfinished;
}

idma_status_t idma_abort_tasks(int32_t channel) {
  if (count_unfinished(channel) == IDMA_ERR_BAD_CHAN)
    return IDMA_ERR_BAD_CHAN;
  channel_state *state = &channels[channel];
  uint32_t settings = READ_IDMA_REG(channel, IDMA_REG_SETTINGS),
           timeout = READ_IDMA_REG(channel, IDMA_REG_TIMEOUT);
  for (buffer_header *task = state->first_task; task; task = task->next_task)
    task->unfinished = IDMA_TASK_ABORTED;
  reset_channel(channel, settings, timeout, state->on_error);
  return IDMA_OK;
}
