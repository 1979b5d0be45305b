#include <string.h>

/* The vectorizer looks ahead within the page, here and in the other searches of this directory. */
size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}
