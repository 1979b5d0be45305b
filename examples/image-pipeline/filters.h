/* The stages of the pipeline. Those that look at neighbors do not write the outermost pixels. */
#ifndef FILTERS_H
#define FILTERS_H

#include <stdint.h>

void convert_to_gray(uint8_t *restrict gray, const uint8_t *restrict rgb, int count);
void sobel(uint8_t *restrict out, const uint8_t *restrict in, int width, int height);
/* White where the input is above level, and black elsewhere. */
void threshold(uint8_t *restrict out, const uint8_t *restrict in, int count, uint8_t level);

#endif
