/* Plain C, which the compiler vectorizes. */
#include "filters.h"
#include <stdlib.h>

void convert_to_gray(uint8_t *restrict gray, const uint8_t *restrict rgb, int count) {
  for (int i = 0; i < count; i++)
    gray[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2] + 128) >> 8;
}

void sobel(uint8_t *restrict out, const uint8_t *restrict in, int width, int height) {
  for (int y = 1; y < height - 1; y++) {
    const uint8_t *row = in + y * width, *up = row - width, *down = row + width;
    for (int x = 1; x < width - 1; x++) {
      int across =
          up[x + 1] - up[x - 1] + 2 * (row[x + 1] - row[x - 1]) + down[x + 1] - down[x - 1];
      int along = down[x - 1] - up[x - 1] + 2 * (down[x] - up[x]) + down[x + 1] - up[x + 1];
      out[y * width + x] = (abs(across) + abs(along)) >> 3;
    }
  }
}
