/* Encodes and decodes a baseline JPEG of 256x192 pixels, 4:2:0, at quality 80. */
#include "codec.h"

#include "jpeglib.h"

enum { WIDTH = 256, HEIGHT = 192 };
static uint8_t pixels[HEIGHT][3 * WIDTH], decoded[HEIGHT][3 * WIDTH];

int main(void) {
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
  struct jpeg_decompress_struct decoder = {.err = &errors};
  unsigned char *stream = NULL;
  unsigned long stream_size = 0;
  fill_rgb_image((uint8_t *)pixels, WIDTH, HEIGHT);

  jpeg_create_compress(&encoder);
  jpeg_mem_dest(&encoder, &stream, &stream_size);
  encoder.image_width = WIDTH, encoder.image_height = HEIGHT;
  encoder.input_components = 3, encoder.in_color_space = JCS_RGB;
  jpeg_set_defaults(&encoder);
  jpeg_set_quality(&encoder, 80, TRUE);
  jpeg_start_compress(&encoder, TRUE);
  while (encoder.next_scanline < HEIGHT)
    jpeg_write_scanlines(&encoder, (JSAMPROW[]){pixels[encoder.next_scanline]}, 1);
  jpeg_finish_compress(&encoder);
  print_hash("encoded", stream, stream_size);

  jpeg_create_decompress(&decoder);
  jpeg_mem_src(&decoder, stream, stream_size);
  jpeg_read_header(&decoder, TRUE);
  jpeg_start_decompress(&decoder);
  while (decoder.output_scanline < HEIGHT)
    jpeg_read_scanlines(&decoder, (JSAMPROW[]){decoded[decoder.output_scanline]}, 1);
  jpeg_finish_decompress(&decoder);
  print_hash("decoded", decoded, sizeof decoded);
}
