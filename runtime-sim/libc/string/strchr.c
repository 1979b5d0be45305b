#include <string.h>

char *strchr(const char *text, int letter) {
  while (*text && *text != (char)letter)
    text++;
  return *text == (char)letter ? (char *)text : NULL;
}
