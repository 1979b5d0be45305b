/* Encodes 5 frames of 96x64 pixels to H.264, with the preset "medium" at QP 26. x264 has no
 * decoder. */
#include "codec.h"

#include "x264.h"

enum { WIDTH = 96, HEIGHT = 64, FRAME_COUNT = 5 };

/* A null picture drains a delayed frame. */
static void encode_picture(x264_t *encoder, x264_picture_t *picture) {
  x264_nal_t *units;
  x264_picture_t output;
  int unit_count, size = x264_encoder_encode(encoder, &units, &unit_count, picture, &output);
  REQUIRE(size >= 0);
  if (size)
    print_hash("encoded", units->p_payload, (size_t)size);
}

int main(void) {
  x264_param_t parameters;
  x264_picture_t picture;
  REQUIRE(x264_param_default_preset(&parameters, "medium", NULL) == 0);
  parameters.i_width = WIDTH, parameters.i_height = HEIGHT, parameters.i_log_level = X264_LOG_ERROR;
  parameters.rc.i_rc_method = X264_RC_CQP, parameters.rc.i_qp_constant = 26;
  x264_t *encoder = x264_encoder_open(&parameters);
  REQUIRE(encoder && x264_picture_alloc(&picture, X264_CSP_I420, WIDTH, HEIGHT) == 0);
  for (picture.i_pts = 0; picture.i_pts < FRAME_COUNT; picture.i_pts++) {
    int frame = (int)picture.i_pts;
    for (int plane = 0; plane < 3; plane++)
      for (int y = 0, shift = plane > 0; y < HEIGHT >> shift; y++)
        for (int x = 0; x < WIDTH >> shift; x++)
          picture.img.plane[plane][y * picture.img.i_stride[plane] + x] =
              (uint8_t)(compute_pixel((x << shift) + 3 * frame, (y << shift) + frame, plane) +
                        compute_noise((uint32_t)(x + 256 * y + 65536 * frame)));
    encode_picture(encoder, &picture);
  }
  while (x264_encoder_delayed_frames(encoder))
    encode_picture(encoder, NULL);
}
