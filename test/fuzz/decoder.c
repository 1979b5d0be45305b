/* Whatever decodes must print, and must encode to the same bytes. */
#include "lib/isa/decode.h"
#include "lib/isa/print.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  q7_bundle bundle;
  unsigned length = q7_decode_bundle(bytes, size, &bundle);
  if (!length)
    return 0;
  assert(length <= size && length == q7_decode_length(bytes, size));
  char text[Q7_TEXT_SIZE];
  size_t printed = q7_print_bundle(&bundle, 0, text);
  assert(printed == strlen(text));
  uint8_t again[Q7_MAX_BYTES];
  unsigned written = q7_encode_bundle(&bundle, again);
  assert(written == length && memcmp(bytes, again, length) == 0);
  return 0;
}
