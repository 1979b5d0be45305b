#include "kernels.h"

#include <stdlib.h>

enum { EDGE_THRESHOLD = 96 };

static inline int compute_average(int a, int b) { return (a + b + 1) >> 1; }

static inline uint8_t compute_luma(int red, int green, int blue) {
  return (77 * red + 150 * green + 29 * blue + 128) >> 8;
}

#define HORIZONTAL(p) compute_average((p)[-1], (p)[1])
#define VERTICAL(p) compute_average((p)[-source_pitch], (p)[source_pitch])
#define CROSS(p) compute_average(HORIZONTAL(p), VERTICAL(p))
#define DIAGONAL(p) compute_average(HORIZONTAL((p) - source_pitch), HORIZONTAL((p) + source_pitch))

/* Bilinear interpolation of an RGGB mosaic, one 2x2 quad in each iteration. */
void demosaic_to_luma(const uint8_t *restrict source, int source_pitch,
                      uint8_t *restrict destination, int destination_pitch, int width, int height) {
  for (int y = 0; y < height; y += 2) {
    const uint8_t *top = source + y * source_pitch, *bottom = top + source_pitch;
    uint8_t *output = destination + y * destination_pitch;
    for (int x = 0; x < width; x += 2) {
      output[x] = compute_luma(top[x], CROSS(top + x), DIAGONAL(top + x));
      output[x + 1] = compute_luma(HORIZONTAL(top + x + 1), top[x + 1], VERTICAL(top + x + 1));
    }
    output += destination_pitch;
    for (int x = 0; x < width; x += 2) {
      output[x] = compute_luma(VERTICAL(bottom + x), bottom[x], HORIZONTAL(bottom + x));
      output[x + 1] = compute_luma(DIAGONAL(bottom + x + 1), CROSS(bottom + x + 1), bottom[x + 1]);
    }
  }
}

void apply_gaussian(const uint8_t *restrict source, int source_pitch, uint8_t *restrict destination,
                    int destination_pitch, int width, int height) {
  static const uint8_t taps[5] = {1, 4, 6, 4, 1};
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      int sum = 0;
      for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++)
          sum += taps[j + 2] * taps[i + 2] * source[(y + j) * source_pitch + x + i];
      destination[y * destination_pitch + x] = (sum + 128) >> 8;
    }
}

/* Sobel gradients and a threshold. */
void detect_edges(const uint8_t *restrict source, int source_pitch, uint8_t *restrict destination,
                  int destination_pitch, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      const uint8_t *middle = source + y * source_pitch + x, *top = middle - source_pitch,
                    *bottom = middle + source_pitch;
      int dx = top[1] + 2 * middle[1] + bottom[1] - top[-1] - 2 * middle[-1] - bottom[-1];
      int dy = bottom[-1] + 2 * bottom[0] + bottom[1] - top[-1] - 2 * top[0] - top[1];
      destination[y * destination_pitch + x] = abs(dx) + abs(dy) > EDGE_THRESHOLD ? 255 : 0;
    }
}
