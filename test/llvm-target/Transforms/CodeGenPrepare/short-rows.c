// Bounds the model's cycles per vector of short rows, as a multiple of those of long rows.
// RUN: %clang -O2 -fno-strict-aliasing %s -o %t && %sim %t

#include <stdint.h>
#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>
#include <xtensa/tie/xt_timer.h>

enum { VECTOR_BYTES = 64, ROW_COUNT = 64, MAX_WIDTH = 64, LONG_WIDTH = 512, LONG_ROW_COUNT = 4 };
enum { PLANE_BYTES = (ROW_COUNT + 2) * (MAX_WIDTH + 1) * VECTOR_BYTES };

typedef struct {
  uint8_t *in, *out, *second_out;
  int width, height, pitch;
} tile;

static void blur_stencil(const tile *t) {
  for (int y = 0; y < t->height; y++)
    for (int x = 0; x < t->width; x++) {
      const uint8_t *p = t->in + y * t->pitch + x;
      t->out[y * t->pitch + x] =
          (p[1] + p[t->pitch] + 4 * p[t->pitch + 1] + p[t->pitch + 2] + p[2 * t->pitch + 1]) >> 3;
    }
}

static void scale_in_place(const tile *t) {
  tile local = *t;
  for (int y = 0; y < local.height; y++)
    for (int x = 0; x < local.width; x++) {
      uint8_t *pixel = local.out + y * local.pitch + x;
      *pixel = (*pixel * *pixel >> 8) * 200 >> 8;
    }
}

static void split_bands(const tile *t) {
  const uint8_t *restrict in = t->in;
  uint8_t *restrict low = t->out, *restrict high = t->second_out;
  int width = t->width, height = t->height, pitch = t->pitch;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      int upper = in[y * pitch + x], lower = in[(y + 1) * pitch + x];
      low[y * pitch + x] = (upper + lower + 1) >> 1;
      high[y * pitch + x] = __builtin_abs(upper - lower);
    }
}

static void square_streams(const tile *t) {
  tile local = *t;
  for (int y = 0; y < local.height; y++) {
    xb_vec2Nx8U *source = (xb_vec2Nx8U *)(local.in + y * local.pitch + 1), value;
    xb_vec2Nx8U *destination = (xb_vec2Nx8U *)(local.out + y * local.pitch);
    valign load = IVP_LA2NX8U_PP(source), store = IVP_ZALIGN();
    for (int x = 0; x < local.width; x += VECTOR_BYTES) {
      IVP_LAV2NX8U_XP(value, load, source, local.width - x);
      value = IVP_PACKVRU2NX24(IVP_MULUU2NX8(value, value), 8);
      value = IVP_PACKVRU2NX24(IVP_MULUU2NX8(value, value), 8);
      IVP_SAV2NX8U_XP(value, store, destination, local.width - x);
    }
    IVP_SAPOS2NX8U_FP(store, destination);
  }
}

static void dilate_vectors(const tile *t) {
  const xb_vec2Nx8U *in = (const xb_vec2Nx8U *)t->in;
  xb_vec2Nx8U *out = (xb_vec2Nx8U *)t->out;
  int width = t->width / VECTOR_BYTES, height = t->height, pitch = t->pitch / VECTOR_BYTES;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      const xb_vec2Nx8U *p = in + y * pitch + x;
      out[y * pitch + x] = IVP_MAXU2NX8(IVP_MAXU2NX8(p[0], p[pitch]), p[2 * pitch]);
    }
}

static void sum_row_gradients(const tile *t) {
  const uint8_t *restrict in = t->in;
  int32_t *restrict sums = (int32_t *)t->out;
  int width = t->width, height = t->height, pitch = t->pitch;
  for (int y = 0; y < height; y++) {
    int32_t sum = 0;
    for (int x = 0; x < width; x++) {
      const uint8_t *p = in + y * pitch + x;
      int dx = p[pitch + 2] - p[pitch], dy = p[2 * pitch + 1] - p[1];
      sum += dx * dx + dy * dy;
    }
    sums[y] = sum;
  }
}

static uint8_t planes[3][PLANE_BYTES] __attribute__((aligned(VECTOR_BYTES)));

static float measure_cycles_per_vector(void (*volatile kernel)(const tile *), int vector_count,
                                       int row_count) {
  int width = vector_count * VECTOR_BYTES;
  tile t = {planes[0], planes[1], planes[2], width, row_count, width + VECTOR_BYTES};
  unsigned start = XT_RSR_CCOUNT();
  kernel(&t);
  return (float)(XT_RSR_CCOUNT() - start) / (float)(vector_count * row_count);
}

/// Returns the number of widths that are too slow. Below min_vector_count, rows may cost up to
/// narrow_limit times as much as long ones, and from there on twice as much.
static int count_slow_widths(const char *name, void (*kernel)(const tile *), int min_vector_count,
                             float narrow_limit) {
  float long_row_cycles = measure_cycles_per_vector(kernel, LONG_WIDTH, LONG_ROW_COUNT);
  int slow_count = 0;
  for (int count = 1; count <= MAX_WIDTH; count += count < 20 ? 1 : 11) {
    float ratio = measure_cycles_per_vector(kernel, count, ROW_COUNT) / long_row_cycles;
    if (ratio > (count < min_vector_count ? narrow_limit : 2)) {
      printf("%s: rows of %d vectors cost %.1f times as much as long rows\n", name, count, ratio);
      slow_count++;
    }
  }
  return slow_count;
}

int main(void) {
  int slow_count = count_slow_widths("dilate_vectors", dilate_vectors, 1, 2);
  slow_count += count_slow_widths("scale_in_place", scale_in_place, 2, 2.4f);
  slow_count += count_slow_widths("square_streams", square_streams, 2, 2.4f);
  // These two run rows of one vector as two.
  slow_count += count_slow_widths("blur_stencil", blur_stencil, 8, 4.4f);
  slow_count += count_slow_widths("split_bands", split_bands, 15, 4.2f);
  // The rows of a reduction do not overlap.
  slow_count += count_slow_widths("sum_row_gradients", sum_row_gradients, 31, 11);
  return slow_count != 0;
}
