#include <string.h>

/* The vectorizer makes this a vector per cycle, at any alignment. */
void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  char *out = to;
  const char *in = from;
  for (size_t i = 0; i < size; i++)
    out[i] = in[i];
  return to;
}
