/* Finds the edges in a picture. */
#include "filters.h"
#include "image.h"
#include <stdio.h>
#include <stdlib.h>

enum { EDGE_LEVEL = 16 };

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: edges INPUT.ppm OUTPUT.pgm\n", stderr);
    return 2;
  }
  image picture = read_image(argv[1]);
  int width = picture.width, height = picture.height;
  if (picture.channels == 3) {
    image gray = create_image(width, height, 1);
    convert_to_gray(gray.pixels, picture.pixels, width * height);
    free(picture.pixels);
    picture = gray;
  }
  image gradient = create_image(width, height, 1);
  sobel(gradient.pixels, picture.pixels, width, height);
  threshold(picture.pixels, gradient.pixels, width * height, EDGE_LEVEL);
  write_image(argv[2], picture);
  free(gradient.pixels);
  free(picture.pixels);
}
