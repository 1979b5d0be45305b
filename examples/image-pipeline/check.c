/* square.ppm has a bright square at x = 50 to 69, y = 5 to 24. Its edges should be the pixels just
   inside and just outside that outline, and no others. */
#include "image.h"
#include <stdio.h>
#include <stdlib.h>

static int is_in_square(int x, int y, int margin) {
  return x >= 50 - margin && x <= 69 + margin && y >= 5 - margin && y <= 24 + margin;
}

int main(int argc, char **argv) {
  image edges = read_image(argc > 1 ? argv[1] : "square-edges.pgm");
  int wrong = 0;
  for (int y = 0; y < edges.height; y++)
    for (int x = 0; x < edges.width; x++)
      wrong += edges.pixels[y * edges.width + x] !=
               (is_in_square(x, y, 1) && !is_in_square(x, y, -1) ? 255 : 0);
  printf("%d of %d pixels are wrong\n", wrong, edges.width * edges.height);
  free(edges.pixels);
  return wrong != 0;
}
