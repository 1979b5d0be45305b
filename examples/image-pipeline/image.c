#include "image.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 8192 };

static _Noreturn void exit_with_error(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(1);
}

image create_image(int width, int height, int channels) {
  image picture = {width, height, channels, calloc(width * height, channels)};
  if (!picture.pixels)
    exit_with_error("new image", strerror(errno));
  return picture;
}

/* The header's next number, after any comments, or 0. */
static int read_header_number(FILE *file) {
  char word[8];
  while (fscanf(file, " %1[#]", word) == 1)
    fscanf(file, "%*[^\n]");
  return fscanf(file, "%7[0-9]", word) == 1 ? (int)strtol(word, NULL, 10) : 0;
}

image read_image(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file)
    exit_with_error(path, strerror(errno));
  char kind[2];
  if (fscanf(file, "P%1[56]", kind) != 1)
    exit_with_error(path, "not a binary PGM or PPM file");
  int width = read_header_number(file), height = read_header_number(file),
      white = read_header_number(file);
  if (width < 1 || width > MAX_SIDE || height < 1 || height > MAX_SIDE || white != 255)
    exit_with_error(path, "expected at most 8192 x 8192 pixels, with 8 bits a channel");
  fgetc(file);
  image picture = create_image(width, height, kind[0] == '5' ? 1 : 3);
  if (fread(picture.pixels, width * height * picture.channels, 1, file) != 1)
    exit_with_error(path, "ends before its last pixel");
  fclose(file);
  return picture;
}

void write_image(const char *path, image picture) {
  FILE *file = fopen(path, "wb");
  if (!file)
    exit_with_error(path, strerror(errno));
  fprintf(file, "P%d\n%d %d\n255\n", picture.channels == 1 ? 5 : 6, picture.width, picture.height);
  if (fwrite(picture.pixels, picture.width * picture.height * picture.channels, 1, file) != 1 ||
      fclose(file) != 0)
    exit_with_error(path, strerror(errno));
}
