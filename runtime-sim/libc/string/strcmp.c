#include <string.h>

int strcmp(const char *first, const char *second) {
  size_t i = 0;
  while (first[i] && first[i] == second[i])
    i++;
  return (unsigned char)first[i] - (unsigned char)second[i];
}
