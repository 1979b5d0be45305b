/* The iDMA library; link with -lidma. There are no interrupts, so callbacks run inside the calls
   that poll. Each call with a channel parameter also accepts its arguments without it, for
   channel 0, whatever IDMA_USE_MULTICHANNEL is. */
#ifndef _XTENSA_IDMA_H
#define _XTENSA_IDMA_H

#include <stddef.h>
#include <stdint.h>
#include <xtensa/hal.h>
#include <xtensa/idma_registers.h>

#if defined IDMA_USE_INTR && IDMA_USE_INTR + 0
#warning "IDMA_USE_INTR is set, but there are no interrupts: callbacks run only when iDMA is polled"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Integer types, as C++ programs combine statuses with |=. */
typedef int32_t idma_status_t, idma_type_t, idma_max_block_t, idma_ticks_cyc_t, task_status_t;
typedef uint32_t idma_state_t, idma_hw_error_t;

/* The library returns only some of these. */
enum {
  IDMA_ERR_NO_BUF = -40,
  IDMA_ERR_BAD_DESC = -20,
  IDMA_ERR_BAD_CHAN,
  IDMA_ERR_NOT_INIT,
  IDMA_ERR_TASK_NOT_INIT,
  IDMA_ERR_BAD_TASK,
  IDMA_ERR_BUSY,
  IDMA_ERR_IN_SPEC_MODE,
  IDMA_ERR_NOT_SPEC_MODE,
  IDMA_ERR_TASK_EMPTY,
  IDMA_ERR_TASK_OUTSTAND_NEG,
  IDMA_ERR_TASK_IN_ERROR,
  IDMA_ERR_BUFFER_IN_ERROR,
  IDMA_ERR_NO_NEXT_TASK,
  IDMA_ERR_BUF_OVFL,
  IDMA_ERR_HW_ERROR,
  IDMA_ERR_BAD_INIT,
  IDMA_OK = 0,
  IDMA_CANT_SLEEP
};
enum {
  IDMA_TASK_ABORTED = -3,
  IDMA_TASK_ERROR,
  IDMA_TASK_NOINIT,
  IDMA_TASK_DONE,
  IDMA_TASK_EMPTY = 0
};
/* A descriptor's size, in units of four words. */
enum { IDMA_1D_DESC = 1, IDMA_2D_DESC = 2, IDMA_64B_DESC = 4 };
enum { MAX_BLOCK_2, MAX_BLOCK_4, MAX_BLOCK_8, MAX_BLOCK_16 };
enum {
  TICK_CYCLES_1,
  TICK_CYCLES_2,
  TICK_CYCLES_4,
  TICK_CYCLES_8,
  TICK_CYCLES_16,
  TICK_CYCLES_32,
  TICK_CYCLES_64,
  TICK_CYCLES_128
};
enum { IDMA_CHANNEL_0, IDMA_CHANNEL_1, IDMA_CHANNEL_2, IDMA_CHANNEL_3 };
enum { IDMA_OCD_HALT_ON = 1 };

typedef struct {
  idma_hw_error_t err_type; /* the error bits of the status register, or 0 */
  uintptr_t currDesc, srcAddr, dstAddr;
} idma_error_details_t;

typedef void (*idma_callback_fn)(void *__data);
typedef void (*idma_err_callback_fn)(const idma_error_details_t *__error);

/* A buffer holds the library's header, the descriptors and a jump. */
typedef struct {
  uintptr_t __word;
} idma_buffer_t;
#define __IDMA_HEADER_WORDS 12
#define __IDMA_BUFFER_WORDS(count, type) (__IDMA_HEADER_WORDS + 4 * (count) * (int)(type) + 1)
#define IDMA_BUFFER_SIZE(count, type) (__IDMA_BUFFER_WORDS(count, type) * sizeof(idma_buffer_t))
#ifdef IDMA_USE_DRAM1
#define __IDMA_SECTION ".dram1.data"
#else
#define __IDMA_SECTION ".dram0.data"
#endif
#define IDMA_BUFFER_DEFINE(name, count, type)                                                      \
  idma_buffer_t name[__IDMA_BUFFER_WORDS(count, type)] __attribute__((__section__(__IDMA_SECTION)))

/* The library is built once for all cores, and takes the count from its callers. */
extern const uint32_t __idma_channel_count;
#ifndef __IDMA_LIBRARY
__attribute__((__weak__)) const uint32_t __idma_channel_count = XCHAL_IDMA_NUM_CHANNELS;
#endif

/* Channels. idma_init discards unfinished transfers, and clears an error. */
idma_status_t idma_init(int32_t __channel, uint32_t __flags, idma_max_block_t __max_block,
                        uint32_t __max_requests, idma_ticks_cyc_t __tick, uint32_t __timeout_ticks,
                        idma_err_callback_fn __on_error);
void idma_pause(int32_t __channel);
void idma_resume(int32_t __channel);
/* The number of unfinished descriptors, or a negative status. */
int32_t idma_buffer_status(int32_t __channel);
uint32_t idma_hw_num_outstanding(int32_t __channel);
/* Returns when every descriptor has finished, or at an error. */
idma_status_t idma_hw_wait_all(int32_t __channel);
/* Returns when one more descriptor has finished; IDMA_CANT_SLEEP if none is unfinished. */
idma_status_t idma_sleep(int32_t __channel);
idma_error_details_t *idma_error_details(int32_t __channel);
/* An IDMA_STATE_* value. */
idma_state_t idma_get_state(int32_t __channel);

/* These write the next descriptor of a ring or a task, and do not start it. In a ring they first
   wait for the descriptor that they replace. The 64 forms take the addresses of pointers. */
idma_status_t idma_add_desc(idma_buffer_t *__buffer, void *__destination, const void *__source,
                            size_t __size, uint32_t __flags);
idma_status_t idma_add_2d_desc(idma_buffer_t *__buffer, void *__destination, const void *__source,
                               size_t __row_bytes, uint32_t __flags, uint32_t __row_count,
                               uint32_t __source_pitch, uint32_t __destination_pitch);
idma_status_t idma_add_2d_desc64(idma_buffer_t *__buffer, const void *__destination,
                                 const void *__source, size_t __row_bytes, uint32_t __flags,
                                 uint32_t __row_count, uint32_t __source_pitch,
                                 uint32_t __destination_pitch);
idma_status_t idma_add_3d_desc64(idma_buffer_t *__buffer, const void *__destination,
                                 const void *__source, uint32_t __flags, size_t __row_bytes,
                                 uint32_t __row_count, uint32_t __tile_count,
                                 uint32_t __source_pitch, uint32_t __destination_pitch,
                                 uint32_t __source_tile_pitch, uint32_t __destination_tile_pitch);

/* Fixed-buffer mode: one ring for each channel. `__callback` runs for each finished descriptor that
   has DESC_NOTIFY_W_INT. */
idma_status_t idma_init_loop(int32_t __channel, idma_buffer_t *__buffer, idma_type_t __type,
                             int32_t __descriptor_count, void *__callback_data,
                             idma_callback_fn __callback);
/* These three return the index of the last descriptor that they start, or a negative status. */
int32_t idma_schedule_desc(int32_t __channel, uint32_t __count);
int32_t idma_copy_desc(int32_t __channel, void *__destination, const void *__source, size_t __size,
                       uint32_t __flags);
int32_t idma_copy_2d_desc(int32_t __channel, void *__destination, const void *__source,
                          size_t __row_bytes, uint32_t __flags, uint32_t __row_count,
                          uint32_t __source_pitch, uint32_t __destination_pitch);
/* 1 if the descriptor has finished, 0 if not, or a negative status. */
int32_t idma_desc_done(int32_t __channel, int32_t __index);

/* Task mode: any number of buffers, each scheduled whole. `__callback` runs when it has ended. */
idma_status_t idma_init_task(int32_t __channel, idma_buffer_t *__task, idma_type_t __type,
                             int32_t __descriptor_count, idma_callback_fn __callback,
                             void *__callback_data);
idma_status_t idma_schedule_task(idma_buffer_t *__task);
idma_status_t idma_copy_task(int32_t __channel, idma_buffer_t *__task, void *__destination,
                             const void *__source, size_t __size, uint32_t __flags,
                             void *__callback_data, idma_callback_fn __callback);
idma_status_t idma_copy_2d_task(int32_t __channel, idma_buffer_t *__task, void *__destination,
                                const void *__source, size_t __row_bytes, uint32_t __flags,
                                uint32_t __row_count, uint32_t __source_pitch,
                                uint32_t __destination_pitch, void *__callback_data,
                                idma_callback_fn __callback);
/* The number of unfinished descriptors, or a negative IDMA_TASK_* value. */
int32_t idma_task_status(idma_buffer_t *__task);
idma_status_t idma_process_tasks(int32_t __channel);
/* Discards the unfinished transfers, whose tasks become IDMA_TASK_ABORTED, and clears an error. */
idma_status_t idma_abort_tasks(int32_t __channel);

#ifdef __cplusplus
}
#endif

#define idmareg_base IDMAREG_BASE
#define READ_IDMA_REG(channel, offset)                                                             \
  XT_RER(IDMAREG_BASE + (channel) * IDMA_CHANNEL_STRIDE + (offset))
#define WRITE_IDMA_REG(channel, offset, value)                                                     \
  XT_WER(value, IDMAREG_BASE + (channel) * IDMA_CHANNEL_STRIDE + (offset))
#define IDMA_HW_NUM_OUTSTANDING(...) idma_hw_num_outstanding(__VA_ARGS__)
#define IDMA_HW_WAIT_ALL(...) idma_hw_wait_all(__VA_ARGS__)
#define IDMA_DISABLE_INTS() ((void)0)
#define IDMA_ENABLE_INTS() ((void)0)

#ifndef __IDMA_LIBRARY
/* `arguments` with a channel in front, if they lack one. The padding makes a full list 11 long. */
#define __idma_get_twelfth(a, b, c, d, e, f, g, h, i, j, k, twelfth, ...) twelfth
#define __idma_select(...) __idma_get_twelfth(__VA_ARGS__, __idma_keep, __idma_prepend, )
#define __idma_keep(...) __VA_ARGS__
#define __idma_prepend(...) 0, __VA_ARGS__
#define __idma_complete(padding, ...) __idma_select(__idma_keep padding __VA_ARGS__)(__VA_ARGS__)

#define idma_schedule_desc(...)                                                                    \
  idma_schedule_desc(__idma_complete((, , , , , , , , , ), __VA_ARGS__))
#define idma_desc_done(...) idma_desc_done(__idma_complete((, , , , , , , , , ), __VA_ARGS__))
#define idma_copy_desc(...) idma_copy_desc(__idma_complete((, , , , , , ), __VA_ARGS__))
#define idma_init_loop(...) idma_init_loop(__idma_complete((, , , , , ), __VA_ARGS__))
#define idma_init_task(...) idma_init_task(__idma_complete((, , , , , ), __VA_ARGS__))
#define idma_init(...) idma_init(__idma_complete((, , , , ), __VA_ARGS__))
#define idma_copy_2d_desc(...) idma_copy_2d_desc(__idma_complete((, , , ), __VA_ARGS__))
#define idma_copy_task(...) idma_copy_task(__idma_complete((, , , ), __VA_ARGS__))
#define idma_copy_2d_task(...) idma_copy_2d_task(__idma_complete((), __VA_ARGS__))
#define idma_pause(...) idma_pause(__VA_ARGS__ + 0)
#define idma_resume(...) idma_resume(__VA_ARGS__ + 0)
#define idma_buffer_status(...) idma_buffer_status(__VA_ARGS__ + 0)
#define idma_hw_num_outstanding(...) idma_hw_num_outstanding(__VA_ARGS__ + 0)
#define idma_hw_wait_all(...) idma_hw_wait_all(__VA_ARGS__ + 0)
#define idma_sleep(...) idma_sleep(__VA_ARGS__ + 0)
#define idma_error_details(...) idma_error_details(__VA_ARGS__ + 0)
#define idma_buffer_error_details idma_error_details
#define idma_get_state(...) idma_get_state(__VA_ARGS__ + 0)
#define idma_abort_tasks(...) idma_abort_tasks(__VA_ARGS__ + 0)
#define idma_process_tasks(...) idma_process_tasks(__VA_ARGS__ + 0)
#endif

#endif
