#include "lib/support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_bytes(const char *path, const void *bytes, size_t size, unsigned mode) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
  FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
  if (!file)
    return false;
  bool is_complete = fwrite(bytes, 1, size, file) == size;
  return fclose(file) == 0 && is_complete;
}

bool q7_replace_file(const char *path, const void *bytes, size_t size, unsigned mode) {
  if (strcmp(path, "-") == 0)
    return fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
  struct stat status;
  if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return write_bytes(path, bytes, size, mode);
  char temporary_path[PATH_MAX + 32];
  (void)snprintf(temporary_path, sizeof temporary_path, "%s.%d.tmp", path, getpid());
  if (write_bytes(temporary_path, bytes, size, mode) && rename(temporary_path, path) == 0)
    return true;
  int saved_errno = errno;
  unlink(temporary_path);
  errno = saved_errno;
  return false;
}

bool q7_follow_link(char *path) {
  char target[PATH_MAX] = "", joined[PATH_MAX];
  if (readlink(path, target, sizeof target - 1) < 0)
    return false;
  const char *directory = *target == '/' ? "" : dirname(strdupa(path));
  int length = snprintf(joined, sizeof joined, "%s/%s", directory, target);
  if (length >= PATH_MAX)
    return false;
  memcpy(path, joined, length + 1);
  return true;
}

/* The inode of a regular file; or, for a missing file, its directory's inode and its name. */
typedef struct {
  struct stat status;
  char name[NAME_MAX + 1];
} file_identity;

static bool identify_file(const char *path, file_identity *identity) {
  *identity->name = 0;
  if (stat(path, &identity->status) == 0)
    return S_ISREG(identity->status.st_mode);
  char resolved[PATH_MAX];
  (void)snprintf(resolved, sizeof resolved, "%s", path);
  for (int depth = 0; depth < MAXSYMLINKS && q7_follow_link(resolved);)
    depth++;
  (void)snprintf(identity->name, sizeof identity->name, "%s", basename(strdupa(resolved)));
  return stat(dirname(resolved), &identity->status) == 0;
}

bool q7_is_same_file(const char *first, const char *second) {
  file_identity a, b;
  return identify_file(first, &a) && identify_file(second, &b) &&
         a.status.st_dev == b.status.st_dev && a.status.st_ino == b.status.st_ino &&
         strcmp(a.name, b.name) == 0;
}

static bool is_file_path(const char *path) { return path && strcmp(path, "-") != 0; }

bool q7_check_outputs(const char *tool, const char *const *outputs, size_t output_count,
                      const char *const *inputs, size_t input_count) {
  for (size_t i = 0; i < output_count; i++) {
    if (!is_file_path(outputs[i]))
      continue;
    bool exists = access(outputs[i], F_OK) == 0;
    for (size_t j = 0; exists && j < input_count; j++)
      if (inputs[j] &&
          q7_is_same_file(outputs[i], is_file_path(inputs[j]) ? inputs[j] : "/dev/stdin")) {
        (void)fprintf(stderr, "%s: error: the output %s would overwrite the input %s\n", tool,
                      outputs[i], inputs[j]);
        return false;
      }
    for (size_t j = 0; j < i; j++)
      if (is_file_path(outputs[j]) && q7_is_same_file(outputs[i], outputs[j])) {
        (void)fprintf(stderr, "%s: error: the outputs %s and %s are the same file\n", tool,
                      outputs[j], outputs[i]);
        return false;
      }
  }
  return true;
}

void q7_reserve_standard_descriptors(void) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}
