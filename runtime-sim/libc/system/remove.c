/* newlib's remove only calls unlink, but POSIX has it remove an empty directory too. */
#include <errno.h>
#include <reent.h>
#include <stdio.h>
#include <unistd.h>

int _remove_r(struct _reent *state, const char *path) {
  if (_unlink_r(state, path) != -1)
    return 0;
  return state->_errno == EISDIR ? rmdir(path) : -1;
}

int remove(const char *path) { return _remove_r(_REENT, path); }
