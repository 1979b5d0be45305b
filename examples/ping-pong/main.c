/* Finds the edges of a 640x480 mosaic in three stages, and prints a checksum of the result.

   usage: ping-pong untiled | blocking | overlapped

   `untiled` works in system RAM. The others move tiles through data RAM by DMA: `blocking` waits
   for each transfer, and `overlapped` computes one tile while the next comes in and the previous
   goes out. Only the frame's processing is profiled. */
#include "kernels.h"

#include <stdio.h>
#include <string.h>
#include <xtensa/idma.h>
#include <xtensa/sim.h>

enum { WIDTH = 640, HEIGHT = 480, HALO = 4, FRAME_PITCH = WIDTH + 2 * HALO };
enum { TILE_WIDTH = 320, TILE_HEIGHT = 24, TILE_PITCH = TILE_WIDTH + 2 * HALO };
enum { TILE_COLUMNS = WIDTH / TILE_WIDTH, TILE_COUNT = TILE_COLUMNS * (HEIGHT / TILE_HEIGHT) };
enum { INPUT_ROWS = TILE_HEIGHT + 2 * HALO, RING_SIZE = 4 };

static uint8_t frame[HEIGHT + 2 * HALO][FRAME_PITCH], edges[HEIGHT][WIDTH];

#define LOCAL __attribute__((section(".dram0.data"), aligned(64)))
static uint8_t input_tiles[2][INPUT_ROWS * TILE_PITCH] LOCAL;
static uint8_t output_tiles[2][TILE_HEIGHT * TILE_WIDTH] LOCAL;
static uint8_t luma_tile[INPUT_ROWS * TILE_PITCH] LOCAL,
    blurred_tile[INPUT_ROWS * TILE_PITCH] LOCAL;
static IDMA_BUFFER_DEFINE(ring, RING_SIZE, IDMA_2D_DESC);

/* `input` starts at the halo's corner. It and the two scratch images have `pitch` bytes a row. */
static void run_stages(const uint8_t *input, uint8_t *luma, uint8_t *blurred, int pitch,
                       uint8_t *output, int width, int height) {
  demosaic_to_luma(input + pitch + 1, pitch, luma, pitch, width + 6, height + 6);
  apply_gaussian(luma + 2 * pitch + 2, pitch, blurred, pitch, width + 2, height + 2);
  detect_edges(blurred + pitch + 1, pitch, output, width, width, height);
}

static void process_untiled(void) {
  static uint8_t luma[sizeof frame], blurred[sizeof frame];
  run_stages(frame[0], luma, blurred, FRAME_PITCH, edges[0], WIDTH, HEIGHT);
}

/* These two return the transfer's index. */
static int start_tile_load(int tile) {
  int x = tile % TILE_COLUMNS * TILE_WIDTH, y = tile / TILE_COLUMNS * TILE_HEIGHT;
  return idma_copy_2d_desc(0, input_tiles[tile % 2], &frame[y][x], TILE_PITCH, 0, INPUT_ROWS,
                           FRAME_PITCH, TILE_PITCH);
}

static int start_tile_store(int tile) {
  int x = tile % TILE_COLUMNS * TILE_WIDTH, y = tile / TILE_COLUMNS * TILE_HEIGHT;
  return idma_copy_2d_desc(0, &edges[y][x], output_tiles[tile % 2], TILE_WIDTH, 0, TILE_HEIGHT,
                           TILE_WIDTH, WIDTH);
}

static void wait_for_transfer(int index) {
  while (idma_desc_done(0, index) == 0)
    ;
}

static void compute_tile(int tile) {
  run_stages(input_tiles[tile % 2], luma_tile, blurred_tile, TILE_PITCH, output_tiles[tile % 2],
             TILE_WIDTH, TILE_HEIGHT);
}

static void process_blocking(void) {
  for (int tile = 0; tile < TILE_COUNT; tile++) {
    wait_for_transfer(start_tile_load(tile));
    compute_tile(tile);
    wait_for_transfer(start_tile_store(tile));
  }
}

/* Transfers finish in order, so once a tile is in, the tile that last used its output buffer is
   out. */
static void process_overlapped(void) {
  int load_index = start_tile_load(0);
  for (int tile = 0; tile < TILE_COUNT; tile++) {
    wait_for_transfer(load_index);
    if (tile + 1 < TILE_COUNT)
      load_index = start_tile_load(tile + 1);
    compute_tile(tile);
    start_tile_store(tile);
  }
  IDMA_HW_WAIT_ALL(0);
}

int main(int argc, char **argv) {
  xt_iss_profile_disable();
  const char *mode = argc == 2 ? argv[1] : "";
  void (*process_frame)(void) = !strcmp(mode, "untiled")      ? process_untiled
                                : !strcmp(mode, "blocking")   ? process_blocking
                                : !strcmp(mode, "overlapped") ? process_overlapped
                                                              : NULL;
  if (!process_frame) {
    fputs("usage: ping-pong untiled | blocking | overlapped\n", stderr);
    return 2;
  }
  uint32_t state = 1;
  for (int y = 0; y < HEIGHT + 2 * HALO; y++)
    for (int x = 0; x < FRAME_PITCH; x++)
      frame[y][x] = (state = state * 1664525 + 1013904223) >> 24;
  idma_init(0, 0, MAX_BLOCK_16, XCHAL_IDMA_MAX_OUTSTANDING_REQ, TICK_CYCLES_1, 0, NULL);
  idma_init_loop(0, ring, IDMA_2D_DESC, RING_SIZE, NULL, NULL);

  xt_iss_profile_enable();
  process_frame();
  xt_iss_profile_disable();

  uint32_t checksum = 0;
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      checksum = checksum * 31 + edges[y][x];
  printf("checksum %08x\n", (unsigned)checksum);
  return idma_buffer_status(0) != 0;
}
