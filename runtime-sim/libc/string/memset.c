#include <string.h>

/* The vectorizer makes this a vector per cycle, at any alignment. */
void *memset(void *to, int byte, size_t size) {
  char *out = to;
  for (size_t i = 0; i < size; i++)
    out[i] = (char)byte;
  return to;
}
