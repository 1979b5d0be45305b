#include "scan_float.h"
#include "parse_float.h"
#include <string.h>

/* Only an unclosed "nan(" makes the parser read further than this beyond a number. */
enum { HISTORY_LENGTH = 16 };

typedef struct {
  const scan_stream *stream;
  size_t read_count;
  int history[HISTORY_LENGTH]; /* the last characters read, by index modulo the length */
} scan_input;

static int read_character(void *context, size_t index) {
  scan_input *input = context;
  const scan_stream *stream = input->stream;
  if (stream->width && index >= stream->width)
    return EOF;
  if (index == input->read_count) {
    FILE *file = stream->file;
    int character = EOF;
    if (stream->read_wide) {
      character = (int)stream->read_wide(stream->state, file);
    } else if (file->_r > 0 || !stream->refill(stream->state, file)) {
      file->_r--;
      character = *file->_p++;
    }
    if (character == EOF)
      return EOF;
    input->history[input->read_count++ % HISTORY_LENGTH] = character;
  }
  return input->history[index % HISTORY_LENGTH];
}

size_t __q7_scan_float(const scan_stream *stream, int is_double, void *destination) {
  scan_input input = {.stream = stream};
  union {
    float make_float;
    double make_double;
  } result;
  size_t length =
      __q7_parse_float(read_character, &input, is_double, &result, &stream->state->_errno);
  if (input.read_count - length > HISTORY_LENGTH)
    return 0;
  while (input.read_count > length) {
    int character = input.history[--input.read_count % HISTORY_LENGTH];
    if (stream->unread_wide)
      stream->unread_wide(stream->state, character, stream->file);
    else
      stream->unread_byte(stream->state, character, stream->file);
  }
  if (length && destination)
    memcpy(destination, &result, is_double ? sizeof(double) : sizeof(float));
  return length;
}
