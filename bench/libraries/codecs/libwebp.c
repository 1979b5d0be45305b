/* Encodes and decodes a lossy WebP image of 128x96 pixels at quality 75. */
#include "codec.h"

#include "src/webp/decode.h"
#include "src/webp/encode.h"

enum { WIDTH = 128, HEIGHT = 96 };
static uint8_t pixels[3 * WIDTH * HEIGHT], decoded[sizeof pixels];

int main(void) {
  uint8_t *stream = NULL;
  fill_rgb_image(pixels, WIDTH, HEIGHT);
  size_t stream_size = WebPEncodeRGB(pixels, WIDTH, HEIGHT, 3 * WIDTH, 75, &stream);
  REQUIRE(stream_size > 0);
  print_hash("encoded", stream, stream_size);
  REQUIRE(WebPDecodeRGBInto(stream, stream_size, decoded, sizeof decoded, 3 * WIDTH));
  print_hash("decoded", decoded, sizeof decoded);
}
