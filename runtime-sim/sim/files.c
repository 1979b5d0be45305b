#include "runtime-sim/sim/files.h"

#include "lib/support/output.h"
#include "lib/support/tool.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

static Q7_LIST(char *) roots;

static bool fail_with_errno(int error) {
  errno = error;
  return false;
}

bool allow_directory(const char *path) {
  struct stat status;
  char *root = realpath(path, NULL);
  if (!root)
    return false;
  q7_defer_release(free, root);
  Q7_APPEND(roots) = root;
  return !stat(root, &status) && (S_ISDIR(status.st_mode) || fail_with_errno(ENOTDIR));
}

static bool is_allowed(const char *resolved) {
  Q7_FOR_EACH(root, roots) {
    size_t length = strlen(*root);
    if (!strncmp(resolved, *root, length) &&
        (length == 1 || resolved[length] == '/' || !resolved[length]))
      return true;
  }
  return fail_with_errno(EACCES);
}

static bool append_text(char path[PATH_MAX], const char *text) {
  size_t length = strlen(path), added = strlen(text);
  if (length + added >= PATH_MAX)
    return fail_with_errno(ENAMETOOLONG);
  memcpy(path + length, text, added + 1);
  return true;
}

static bool resolve_path(const char *path, bool follows_last, char resolved[PATH_MAX]) {
  const char *name = basename(strdupa(path));
  bool names_directory = !strcmp(name, ".") || !strcmp(name, "..") || !strcmp(name, "/");
  /* The dot keeps rmdir and rename from acting on the directory itself. */
  if ((follows_last || names_directory) && realpath(path, resolved))
    return is_allowed(resolved) && (!names_directory || append_text(resolved, "/."));

  /* The nearest directory that exists decides, so that errors tell nothing about the outside. */
  char *parent = dirname(strdupa(path));
  int error = names_directory ? errno : 0;
  for (; !realpath(parent, resolved); parent = dirname(parent)) {
    error = error ?: errno;
    if (!strcmp(parent, ".") || !strcmp(parent, "/"))
      return false;
  }
  return is_allowed(resolved) && (!error || fail_with_errno(error)) && append_text(resolved, "/") &&
         append_text(resolved, name);
}

bool resolve_allowed_path(const char *path, link_policy policy, char resolved[PATH_MAX]) {
  if (!path || !*path || strlen(path) >= PATH_MAX)
    return fail_with_errno(!path ? EFAULT : !*path ? ENOENT : ENAMETOOLONG);
  char current[PATH_MAX] = "";
  append_text(current, path);
  bool has_trailing_slash = false;
  for (int depth = 0; depth <= MAXSYMLINKS; depth++) {
    has_trailing_slash |= current[strlen(current) - 1] == '/';
    bool follows_last = policy == LINK_FOLLOW || (policy == LINK_NOFOLLOW && has_trailing_slash);
    if (!resolve_path(current, follows_last, resolved))
      return false;
    /* A link that remains is dangling, or part of a cycle. */
    struct stat status;
    if (!follows_last || lstat(resolved, &status) || !S_ISLNK(status.st_mode))
      return !has_trailing_slash || append_text(resolved, "/");
    memcpy(current, resolved, PATH_MAX);
    if (!q7_follow_link(current))
      return fail_with_errno(ENAMETOOLONG);
  }
  return fail_with_errno(ELOOP);
}
