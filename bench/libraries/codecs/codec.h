/* Synthetic inputs and output hashes for the codec programs. Only integer arithmetic is used. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Exits with status 1 if condition is false. */
#define REQUIRE(condition)                                                                         \
  ((condition)                                                                                     \
       ? (void)0                                                                                   \
       : (fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition), exit(1)))

/* A triangle wave with period 256 and values from 0 to 127. */
static inline int compute_triangle(int phase) { return (phase & 128 ? ~phase : phase) & 127; }

/* A pseudorandom value from 0 to 15. */
static inline int compute_noise(uint32_t index) {
  index *= 2654435761u;
  return (int)((index ^ index >> 15) * 2246822519u >> 28);
}

/* One 8-bit component of an image with gradients, edges and texture. */
static inline uint8_t compute_pixel(int x, int y, int component) {
  int gradient = compute_triangle(x * (3 - component) + y * (1 + component));
  return (uint8_t)(32 + gradient + ((x + y / 4) & (y + 8) & 16) * 4 +
                   compute_noise((uint32_t)(x + 1024 * y)));
}

static inline void fill_rgb_image(uint8_t *pixels, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      for (int component = 0; component < 3; component++)
        *pixels++ = compute_pixel(x, y, component);
}

/* Prints label, size and the FNV-1a hash of the size bytes at data. */
static inline void print_hash(const char *label, const void *data, size_t size) {
  uint32_t hash = 2166136261u;
  for (size_t index = 0; index < size; index++)
    hash = (hash ^ ((const uint8_t *)data)[index]) * 16777619u;
  printf("%s: %u bytes, hash %08x\n", label, (unsigned)size, (unsigned)hash);
}
