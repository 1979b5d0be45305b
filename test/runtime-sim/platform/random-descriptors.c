// Seeded random descriptors of each type, in rings and in tasks, match a plain copy loop.
// RUN: %clang -O2 -g %s -lidma -o %t
// RUN: %sim %t 2>&1 | count 0
// RUN: %sim --mem-model --mem-latency=500 %t 2>&1 | count 0
// RUN: %clang --host -O1 %s -o %t.host && %t.host
#include <assert.h>
#include <string.h>
#include <xtensa/idma.h>

enum { MEMORY_BYTES = 4096, MAX_DESCRIPTORS = 5, ROUND_COUNT = 300 };

static uint8_t local_memory[MEMORY_BYTES] __attribute__((section(".dram0.data")));
static uint8_t system_memory[MEMORY_BYTES], expected[2][MEMORY_BYTES];
static uint8_t *const memories[] = {local_memory, system_memory};
static IDMA_BUFFER_DEFINE(first_buffer, MAX_DESCRIPTORS, IDMA_64B_DESC);
static IDMA_BUFFER_DEFINE(second_buffer, MAX_DESCRIPTORS, IDMA_64B_DESC);

static int draw_below(int limit) {
  static uint32_t state = 18;
  state = state * 1664525 + 1013904223;
  return (state >> 8) % limit;
}

/* Adds a descriptor between the two memories, and applies it to `expected`. */
static void add_random_descriptor(idma_buffer_t *buffer, idma_type_t type) {
  int row_bytes = draw_below(70), row_count = type == IDMA_1D_DESC ? 1 : draw_below(7),
      tile_count = type == IDMA_64B_DESC ? draw_below(4) : 1, from = draw_below(2);
  int offsets[2], row_pitches[2], tile_pitches[2];
  for (int side = 0; side < 2; side++) {
    offsets[side] = 1500 + draw_below(1000);
    row_pitches[side] = draw_below(200) - 100;
    tile_pitches[side] = draw_below(800) - 400;
  }
  for (int tile = 0; tile < tile_count; tile++)
    for (int row = 0; row < row_count; row++)
      for (int i = 0; i < row_bytes; i++)
        expected[!from][offsets[1] + tile * tile_pitches[1] + row * row_pitches[1] + i] =
            expected[from][offsets[0] + tile * tile_pitches[0] + row * row_pitches[0] + i];

  void *source = memories[from] + offsets[0], *destination = memories[!from] + offsets[1];
  idma_status_t status;
  if (tile_count != 1)
    status = idma_add_3d_desc64(buffer, &destination, &source, 0, row_bytes, row_count, tile_count,
                                row_pitches[0], row_pitches[1], tile_pitches[0], tile_pitches[1]);
  else if (row_count == 1)
    status = idma_add_desc(buffer, destination, source, row_bytes, DESC_IDMA_PRIOR_H);
  else if (type == IDMA_64B_DESC)
    status = idma_add_2d_desc64(buffer, &destination, &source, row_bytes, 0, row_count,
                                row_pitches[0], row_pitches[1]);
  else
    status = idma_add_2d_desc(buffer, destination, source, row_bytes, 0, row_count, row_pitches[0],
                              row_pitches[1]);
  assert(status == IDMA_OK);
}

/* Wraps around the ring without waiting. */
static void run_ring(idma_type_t type, int descriptor_count) {
  assert(idma_init_loop(0, first_buffer, type, descriptor_count, NULL, NULL) == IDMA_OK);
  for (int batch = 0, index = 0; batch < 4; batch++) {
    int count = 1 + draw_below(descriptor_count);
    for (int i = 0; i < count; i++)
      add_random_descriptor(first_buffer, type);
    index += count;
    assert(idma_schedule_desc(0, count) == index);
  }
  IDMA_HW_WAIT_ALL(0);
}

static void run_tasks(idma_type_t type, int descriptor_count) {
  idma_buffer_t *tasks[] = {first_buffer, second_buffer};
  for (int n = 0; n < 5; n++) {
    idma_buffer_t *task = tasks[n % 2];
    while (n >= 2 && idma_task_status(task) > 0)
      ;
    assert(idma_init_task(0, task, type, descriptor_count, NULL, NULL) == IDMA_OK);
    for (int count = 1 + draw_below(descriptor_count); count; count--)
      add_random_descriptor(task, type);
    assert(idma_schedule_task(task) == IDMA_OK);
  }
  while (idma_task_status(first_buffer) > 0)
    ;
  assert(idma_task_status(second_buffer) == IDMA_TASK_DONE);
}

int main(void) {
  static const idma_type_t types[] = {IDMA_1D_DESC, IDMA_2D_DESC, IDMA_64B_DESC};
  assert(idma_init(0, 0, MAX_BLOCK_16, 32, TICK_CYCLES_1, 0, NULL) == IDMA_OK);
  for (int round = 0; round < ROUND_COUNT; round++) {
    for (int side = 0; side < 2 && round % 10 == 0; side++)
      for (int i = 0; i < MEMORY_BYTES; i++)
        memories[side][i] = expected[side][i] = draw_below(256);
    idma_type_t type = types[draw_below(3)];
    int descriptor_count = 1 + draw_below(MAX_DESCRIPTORS);
    (draw_below(2) ? run_ring : run_tasks)(type, descriptor_count);
    for (int side = 0; side < 2; side++)
      assert(!memcmp(memories[side], expected[side], MEMORY_BYTES));
  }
}
