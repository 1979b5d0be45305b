#include "bench.h"

typedef struct {
  uint8_t *pixels;
  int width, height, pitch;
} image;

KERNEL void threshold(const image *out, const image *in, int level) {
  for (int y = 0; y < in->height; y++)
    for (int x = 0; x < in->width; x++)
      out->pixels[y * out->pitch + x] = in->pixels[y * in->pitch + x] > level ? 255 : 0;
}
void run(void) {
  image out = {OUT, N / 16, 16, 256}, in = {IN0, N / 16, 16, 256};
  threshold(&out, &in, 100);
}
