/* Text files in the scratch directory. A failure is a fatal error. */
#include "lib/tools/overlay/import/import.h"

FILE *create_file(const char *path) {
  FILE *file = fopen(path, "w");
  if (!file)
    q7_report_fatal_error("cannot write %s: %m", path);
  return file;
}

void close_file(FILE *file, const char *path) {
  if (ferror(file) || fclose(file))
    q7_report_fatal_error("cannot write %s: %m", path);
}
