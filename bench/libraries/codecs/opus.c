/* Encodes and decodes 100 ms of mono audio in fixed point, once with CELT and once with SILK. */
#include "codec.h"

#include "opus.h"

enum { FRAME_COUNT = 5, FRAMES_PER_SECOND = 50, MAX_FRAME_SIZE = 960, MAX_PACKET_BYTES = 400 };

static void transcode_audio(int sample_rate, int application, int bit_rate) {
  OpusEncoder *encoder = opus_encoder_create(sample_rate, 1, application, NULL);
  OpusDecoder *decoder = opus_decoder_create(sample_rate, 1, NULL);
  REQUIRE(encoder && decoder);
  REQUIRE(opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bit_rate)) == OPUS_OK);
  int frame_size = sample_rate / FRAMES_PER_SECOND;
  for (int frame = 0; frame < FRAME_COUNT; frame++) {
    opus_int16 samples[MAX_FRAME_SIZE];
    unsigned char packet[MAX_PACKET_BYTES];
    for (int index = 0, time = frame * frame_size; index < frame_size; index++, time++)
      samples[index] =
          (opus_int16)(90 * compute_triangle(3 * time) + 30 * compute_triangle(15 * time) +
                       40 * compute_noise((uint32_t)time) - 8000);
    int packet_size = opus_encode(encoder, samples, frame_size, packet, MAX_PACKET_BYTES);
    REQUIRE(packet_size > 0);
    print_hash("encoded", packet, (size_t)packet_size);
    REQUIRE(opus_decode(decoder, packet, packet_size, samples, frame_size, 0) == frame_size);
    print_hash("decoded", samples, sizeof *samples * (size_t)frame_size);
  }
}

int main(void) {
  transcode_audio(48000, OPUS_APPLICATION_RESTRICTED_LOWDELAY, 64000);
  transcode_audio(16000, OPUS_APPLICATION_VOIP, 16000);
}
