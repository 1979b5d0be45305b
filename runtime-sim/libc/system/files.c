/* newlib's system calls for files. They are weak, so that a program can bring its own. */
#include "runtime-sim/libc/system/simcall.h"
#include <errno.h>
#include <fcntl.h>
#include <reent.h>
#include <sys/stat.h>

/* System calls report to the plain variable, from which newlib copies. */
#undef errno
extern int errno;

static int get_attributes(int number, intptr_t file, struct stat *result) {
  q7_simcall_attributes attributes;
  if (__q7_simcall(number, file, (intptr_t)&attributes, 0) < 0)
    return -1;
  *result = (struct stat){.st_dev = attributes.file_number >> 16,
                          .st_ino = attributes.file_number,
                          .st_mode = attributes.mode,
                          .st_nlink = attributes.link_count,
                          .st_uid = attributes.user,
                          .st_gid = attributes.group,
                          .st_size = attributes.size,
                          .st_atim = {attributes.seconds[0], attributes.nanoseconds[0]},
                          .st_mtim = {attributes.seconds[1], attributes.nanoseconds[1]},
                          .st_ctim = {attributes.seconds[2], attributes.nanoseconds[2]},
                          .st_blksize = attributes.block_size,
                          .st_blocks = attributes.block_count};
  return 0;
}

/* For the calls that newlib has no wrapper for. */
static int call_with_path(int number, const char *path, int argument) {
  int result = __q7_simcall(number, (intptr_t)path, argument, 0);
  if (result < 0)
    *__errno() = errno;
  return result;
}

#pragma clang attribute push(__attribute__((weak)), apply_to = function)

int _open(const char *path, int flags, int mode) {
  return __q7_simcall(Q7_SIMCALL_OPEN, (intptr_t)path, flags, mode);
}

int _close(int file) { return __q7_simcall(Q7_SIMCALL_CLOSE, file, 0, 0); }

int _read(int file, void *buffer, size_t size) {
  return __q7_simcall(Q7_SIMCALL_READ, file, (intptr_t)buffer, size);
}

int _write(int file, const void *buffer, size_t size) {
  return __q7_simcall(Q7_SIMCALL_WRITE, file, (intptr_t)buffer, size);
}

off_t _lseek(int file, off_t offset, int whence) {
  return __q7_simcall(Q7_SIMCALL_LSEEK, file, offset, whence);
}

int _unlink(const char *path) { return __q7_simcall(Q7_SIMCALL_UNLINK, (intptr_t)path, 0, 0); }

int _rename(const char *from, const char *to) {
  return __q7_simcall(Q7_SIMCALL_RENAME, (intptr_t)from, (intptr_t)to, 0);
}

int _mkdir(const char *path, int mode) {
  return __q7_simcall(Q7_SIMCALL_MKDIR, (intptr_t)path, mode, 0);
}

int _fstat(int file, struct stat *result) {
  return get_attributes(Q7_SIMCALL_FILE_ATTRIBUTES, file, result);
}

int _stat(const char *path, struct stat *result) {
  return get_attributes(Q7_SIMCALL_PATH_ATTRIBUTES, (intptr_t)path, result);
}

int _isatty(int file) {
  q7_simcall_status status;
  if (__q7_simcall(Q7_SIMCALL_FSTAT, file, (intptr_t)&status, 0) < 0)
    return 0;
  if (!status.is_terminal)
    errno = ENOTTY;
  return status.is_terminal;
}

int _link(const char *, const char *) {
  errno = ENOSYS;
  return -1;
}

int _fcntl(int, int, int) {
  errno = ENOSYS;
  return -1;
}

int mkdir(const char *path, mode_t mode) { return _mkdir_r(_REENT, path, mode); }

int rmdir(const char *path) { return call_with_path(Q7_SIMCALL_RMDIR, path, 0); }

int creat(const char *path, mode_t mode) { return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode); }

int access(const char *path, int mode) { return call_with_path(Q7_SIMCALL_ACCESS, path, mode); }

#pragma clang attribute pop
