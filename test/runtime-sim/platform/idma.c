// The library's calls and macros, with and without the channel argument, in C and in C++.
// RUN: %clang -O2 -Wall -Wextra -Werror %s -lidma -lhal -o %t && %sim %t 2>%t.warnings
// RUN: grep -c "scheduled at check_errors.* failed: the source or the dest" %t.warnings | grep -x 2
// RUN: %clang -O0 -x c++ -DIDMA_USE_MULTICHANNEL=1 %s -lidma -o %t && %sim %t
// RUN: %clang --host -O1 %s -lidma -lhal -o %t.host && %t.host
#define IDMA_USE_INTR 0
#define IDMA_APP_USE_XTOS 1
#define IDMA_ERROR_CHECKING 0
#define IDMA_BUSY_CHECKING 0
#include <assert.h>
#include <string.h>
#include <xtensa/idma.h>

// The values of the vendor's public header.
static_assert(IDMA_1D_DESC == 1 && IDMA_2D_DESC == 2 && IDMA_64B_DESC == 4, "");
static_assert(IDMA_ERR_BAD_TASK == -16 && IDMA_ERR_BUSY == -15 && IDMA_ERR_HW_ERROR == -6, "");
static_assert(IDMA_TASK_ABORTED == -3 && IDMA_TASK_ERROR == -2 && IDMA_TASK_EMPTY == 0, "");
static_assert(XCHAL_IDMA_MAX_OUTSTANDING_REQ == 32 && XCHAL_VISION_TYPE >= 7, "");
#ifndef READ_IDMA_REG
#error "programs test for this macro"
#endif

#ifdef IDMA_USE_MULTICHANNEL
#define CHANNEL 0
#define WITH_CHANNEL(function, ...) function(0, __VA_ARGS__)
#else
#define CHANNEL
#define WITH_CHANNEL(function, ...) function(__VA_ARGS__)
#endif

IDMA_BUFFER_DEFINE(ring, 4, IDMA_2D_DESC);
IDMA_BUFFER_DEFINE(first_task, 1, IDMA_2D_DESC);
IDMA_BUFFER_DEFINE(second_task, 1, IDMA_2D_DESC);
static char tile[16] __attribute__((section(".dram0.data")));
static const char text[] = "abcdefghijklmnop";
static int error_count;

static void count_call(void *counter) { ++*(int *)counter; }

static void count_error(const idma_error_details_t *error) {
  assert(error->err_type == IDMA_ERR_DESC_NULL_ADDR && error->srcAddr == (uintptr_t)text);
  error_count++;
}

static void reset_channel(void) {
  idma_status_t status = IDMA_OK;
  idma_ticks_cyc_t tick = TICK_CYCLES_2;
  idma_err_callback_fn on_error = count_error;
  status |= WITH_CHANNEL(idma_init, 0, MAX_BLOCK_16, 32, tick, 100000, on_error);
  assert(status == IDMA_OK);
  memset(tile, 0, sizeof tile);
}

static idma_state_t get_state(void) {
  assert(idma_get_state(CHANNEL) == (READ_IDMA_REG(0, IDMA_REG_STATUS) & IDMA_STATE_MASK));
  return idma_get_state(CHANNEL);
}

static void check_ring(void) {
  int call_count = 0;
  assert(sizeof ring == IDMA_BUFFER_SIZE(4, IDMA_2D_DESC) && get_state() == IDMA_STATE_IDLE);
  assert(WITH_CHANNEL(idma_init_loop, ring, IDMA_2D_DESC, 4, NULL, NULL) == IDMA_ERR_NOT_INIT);
  reset_channel();
  assert(XT_RER(idmareg_base + IDMA_REG_STATUS) == IDMA_STATE_STANDBY);
  assert(READ_IDMA_REG(0, IDMA_REG_SETTINGS) == (3 << 2 | 32 << 8));
  assert(READ_IDMA_REG(0, IDMA_REG_TIMEOUT) == (100000 << 3 | 1));
  assert(WITH_CHANNEL(idma_schedule_desc, 1) == IDMA_ERR_NOT_INIT);
  idma_callback_fn callback = count_call;
  assert(!WITH_CHANNEL(idma_init_loop, ring, IDMA_2D_DESC, 4, &call_count, callback));

  idma_pause(CHANNEL);
  IDMA_DISABLE_INTS();
  int first = WITH_CHANNEL(idma_copy_desc, tile, text + 8, 3, DESC_NOTIFY_W_INT);
  int second = WITH_CHANNEL(idma_copy_2d_desc, tile + 3, text, 2, DESC_IDMA_PRIOR_H, 3, 4, 2);
  IDMA_ENABLE_INTS();
  assert(first == 1 && second == 2 && get_state() == IDMA_STATE_HALT);
  assert(idma_buffer_status(CHANNEL) == 2 && IDMA_HW_NUM_OUTSTANDING(CHANNEL) == 2);
  assert(WITH_CHANNEL(idma_desc_done, first) == 0 && call_count == 0);
  idma_resume(CHANNEL);
  while (idma_sleep(CHANNEL) != IDMA_CANT_SLEEP)
    ;
  assert(WITH_CHANNEL(idma_desc_done, second) == 1 && get_state() == IDMA_STATE_DONE);
  assert(!strcmp(tile, "ijkabefij") && call_count == 1);

  assert(idma_add_desc(ring, tile, text, 2, 0) == IDMA_OK && tile[0] == 'i');
  assert(WITH_CHANNEL(idma_schedule_desc, 1) == 3 && IDMA_HW_WAIT_ALL(CHANNEL) == IDMA_OK);
  assert(!strcmp(tile, "abkabefij"));
}

static void check_tasks(void) {
  int call_count = 0;
  reset_channel();
  idma_pause(CHANNEL);
  assert(!WITH_CHANNEL(idma_copy_task, first_task, tile, text, 2, 0, &call_count, count_call));
  assert(!WITH_CHANNEL(idma_copy_2d_task, second_task, tile + 2, text, 1, 0, 3, 5, 1, &call_count,
                       count_call));
  assert(idma_task_status(second_task) == 1 && idma_schedule_task(first_task) == IDMA_ERR_BUSY);
  idma_resume(CHANNEL);
  while (call_count < 2)
    assert(idma_process_tasks(CHANNEL) == IDMA_OK);
  assert(!strcmp(tile, "abafk"));

  tile[0] = 0;
  assert(idma_schedule_task(first_task) == IDMA_OK && IDMA_HW_WAIT_ALL(CHANNEL) == IDMA_OK);
  assert(tile[0] == 'a' && call_count == 3);

  assert(!WITH_CHANNEL(idma_init_task, first_task, IDMA_1D_DESC, 1, NULL, NULL));
  assert(idma_task_status(first_task) == IDMA_TASK_EMPTY);
  assert(idma_schedule_task(first_task) == IDMA_ERR_BAD_TASK);
  assert(idma_add_2d_desc(first_task, tile, text, 1, 0, 2, 1, 1) == IDMA_ERR_BAD_DESC);
  assert(idma_add_desc(first_task, tile, text, 1, 0) == IDMA_OK);
  assert(idma_add_desc(first_task, tile, text, 1, 0) == IDMA_ERR_BAD_TASK);

  tile[0] = 0;
  idma_pause(CHANNEL);
  assert(idma_schedule_task(first_task) == IDMA_OK && idma_abort_tasks(CHANNEL) == IDMA_OK);
  assert(idma_task_status(first_task) == IDMA_TASK_ABORTED && tile[0] == 0);
  assert(idma_schedule_task(first_task) == IDMA_OK && IDMA_HW_WAIT_ALL(CHANNEL) == IDMA_OK);
  assert(tile[0] == 'a' && READ_IDMA_REG(0, IDMA_REG_TIMEOUT) == (100000 << 3 | 1));
}

__attribute__((noinline)) static void check_errors(void) {
  assert(idma_init(1, 0, MAX_BLOCK_16, 8, TICK_CYCLES_1, 0, NULL) == IDMA_ERR_BAD_CHAN);
  reset_channel();
  assert(idma_init_loop(ring, IDMA_2D_DESC, 0, NULL, NULL) == IDMA_ERR_BAD_DESC);
  idma_init_loop(ring, IDMA_2D_DESC, 4, NULL, NULL);
  assert(idma_schedule_desc(5) == IDMA_ERR_BAD_DESC);
  idma_copy_desc(tile, text, 1, 0);
  idma_copy_desc(NULL, text, 1, 0);
  idma_copy_desc(tile + 1, text, 1, 0);
  assert(IDMA_HW_WAIT_ALL() == IDMA_ERR_HW_ERROR && idma_buffer_status() == IDMA_ERR_HW_ERROR);
  assert(get_state() == IDMA_STATE_ERROR && IDMA_HW_NUM_OUTSTANDING() == 2);
  assert(!strcmp(tile, "a") && error_count == 1 && idma_error_details()->dstAddr == 0);
  assert(idma_buffer_error_details()->srcAddr == (uintptr_t)text);

  reset_channel();
  idma_pause();
  idma_copy_task(first_task, NULL, text, 1, 0, NULL, NULL);
  idma_copy_task(second_task, tile, text, 1, 0, NULL, NULL);
  idma_resume();
  assert(idma_task_status(first_task) == IDMA_TASK_ERROR);
  assert(idma_task_status(second_task) == IDMA_TASK_ABORTED && error_count == 2);
}

int main(void) {
  check_ring();
  check_tasks();
  check_errors();
}
