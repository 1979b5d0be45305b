/* Keeps a simulated program's files inside the directories that the user allowed. */
#ifndef Q7_RUNTIME_SIM_SIM_FILES_H
#define Q7_RUNTIME_SIM_SIM_FILES_H

#include <limits.h>
#include <stdbool.h>

/* These set errno when they fail. */
bool allow_directory(const char *path);

/* What to do with a last component that is a symbolic link. */
typedef enum {
  LINK_FOLLOW,
  LINK_NOFOLLOW, /* follows it only before a trailing slash, as O_NOFOLLOW does */
  LINK_ENTRY,    /* never follows it: for calls that act on the directory entry */
} link_policy;

/* Gives the path without symbolic links, except a last component that the policy leaves. So open
   the result with O_NOFOLLOW. Keeps a trailing slash. */
bool resolve_allowed_path(const char *path, link_policy policy, char resolved[PATH_MAX]);

#endif
