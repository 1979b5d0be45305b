#include "lib/support/process.h"

#include "lib/support/arena.h"
#include "lib/support/diagnostics.h"

#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

const char *q7_get_sibling_path(const char *name) {
  char self[PATH_MAX];
  if (!realpath("/proc/self/exe", self))
    q7_report_fatal_error("cannot find %s: %m", name);
  return q7_format_text("%s/%s", dirname(self), name);
}

bool q7_run_program(const char *const *arguments, int output, int errors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  pid_t child;
  int error = posix_spawnp(&child, *arguments, &actions, NULL, (char *const *)arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  int status;
  if ((errno = error) || waitpid(child, &status, 0) < 0)
    q7_report_fatal_error("cannot run %s: %m", *arguments);
  return status == 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)type, (void)walk;
  return remove(path);
}

static void remove_directory(void *path) {
  nftw(path, remove_entry, FOPEN_MAX, FTW_DEPTH | FTW_PHYS);
}

const char *q7_create_scratch_directory(void) {
  char *path = q7_format_text("%s/%s.XXXXXX", getenv("TMPDIR") ?: P_tmpdir, q7_get_tool_name());
  if (!mkdtemp(path))
    q7_report_fatal_error("cannot create %s: %m", path);
  q7_defer_release(remove_directory, path);
  return path;
}
