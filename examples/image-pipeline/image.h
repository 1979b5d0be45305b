/* Images in memory, and in binary PGM and PPM files. A failure ends the program with a message. */
#ifndef IMAGE_H
#define IMAGE_H

#include <stdint.h>

typedef struct {
  int width, height, channels; /* 1 for gray, 3 for red, green and blue */
  uint8_t *pixels;
} image;

/* The pixels start out black. Release them with free(). */
image create_image(int width, int height, int channels);
image read_image(const char *path);
void write_image(const char *path, image picture);

#endif
