#include "runtime-sim/sim/semihosting.h"

#include "runtime-sim/sim/clock.h"
#include "runtime-sim/sim/files.h"
#include "runtime-sim/sim/memory.h"
#include "runtime-sim/sim/profile.h"
#include "runtime-sim/sim/shadow.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

/* The program's descriptors are its own, so it cannot reach the simulator's files. Each entry is
   the host's descriptor plus one. */
enum { MAX_FILES = 1024 };
static int files[MAX_FILES] = {STDIN_FILENO + 1, STDOUT_FILENO + 1, STDERR_FILENO + 1};

static int get_host_descriptor(uint32_t descriptor) {
  return descriptor < MAX_FILES ? files[descriptor] - 1 : -1;
}

static int fail_with_errno(int error) {
  errno = error;
  return -1;
}

static int translate_open_flags(uint32_t flags) {
  static const struct {
    uint32_t guest;
    int host;
  } pairs[] = {{Q7_OPEN_APPEND, O_APPEND},     {Q7_OPEN_CREATE, O_CREAT},
               {Q7_OPEN_TRUNCATE, O_TRUNC},    {Q7_OPEN_EXCLUSIVE, O_EXCL},
               {Q7_OPEN_SYNC, O_SYNC},         {Q7_OPEN_NONBLOCK, O_NONBLOCK},
               {Q7_OPEN_NOFOLLOW, O_NOFOLLOW}, {Q7_OPEN_DIRECTORY, O_DIRECTORY}};
  int result = (int)(flags & Q7_OPEN_ACCESS);
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
    result |= flags & pairs[i].guest ? pairs[i].host : 0;
  return result;
}

static int open_file(const char *path, uint32_t flags, uint32_t mode) {
  int descriptor = 0;
  while (descriptor < MAX_FILES && files[descriptor])
    descriptor++;
  if (descriptor == MAX_FILES)
    return fail_with_errno(EMFILE);
  char resolved[PATH_MAX];
  int host_flags = translate_open_flags(flags);
  link_policy policy = host_flags & O_CREAT && host_flags & O_EXCL ? LINK_ENTRY
                       : host_flags & O_NOFOLLOW                   ? LINK_NOFOLLOW
                                                                   : LINK_FOLLOW;
  if (!resolve_allowed_path(path, policy, resolved))
    return -1;
  int file = open(resolved, host_flags | O_NOFOLLOW | O_NOCTTY, mode & ACCESSPERMS);
  files[descriptor] = file + 1;
  return file < 0 ? -1 : descriptor;
}

static int close_file(uint32_t descriptor) {
  int file = get_host_descriptor(descriptor);
  if (file < 0)
    return fail_with_errno(EBADF);
  files[descriptor] = 0;
  return file > STDERR_FILENO ? close(file) : 0;
}

static int seek_file(int file, int32_t offset, int whence) {
  off_t previous = lseek(file, 0, SEEK_CUR), position = lseek(file, offset, whence);
  if (position <= INT32_MAX)
    return (int)position;
  lseek(file, previous, SEEK_SET);
  return fail_with_errno(EOVERFLOW);
}

static int copy_to_guest(machine *m, uint32_t address, const void *bytes, uint32_t size) {
  void *target = get_guest_bytes(m, address, size, Q7_ACCESS_READ_WRITE);
  if (!target)
    return fail_with_errno(EFAULT);
  memcpy(target, bytes, size);
  clear_poison((byte_range){address, size});
  return 0;
}

static int read_file(machine *m, int file, uint32_t address, uint32_t size) {
  void *target = get_guest_bytes(m, address, size, Q7_ACCESS_READ_WRITE);
  int count = target ? (int)read(file, target, size) : fail_with_errno(EFAULT);
  clear_poison((byte_range){address, count > 0 ? count : 0});
  return count;
}

static int describe_file(machine *m, int file, uint32_t address) {
  struct stat host_status;
  if (fstat(file, &host_status))
    return -1;
  if (host_status.st_size > INT32_MAX)
    return fail_with_errno(EOVERFLOW);
  q7_simcall_status status = {host_status.st_mode, host_status.st_size, isatty(file)};
  return copy_to_guest(m, address, &status, sizeof status);
}

/* newlib's ino_t and dev_t have 16 bits, so files are numbered in the order of first use. */
static uint32_t get_file_number(const struct stat *status) {
  typedef struct {
    const char *name;
    uint32_t number;
  } numbered_file;
  static q7_names numbers;
  static uint32_t file_count;
  char key[40];
  (void)snprintf(key, sizeof key, "%lx:%lx", status->st_dev, status->st_ino);
  numbered_file *file = q7_find_name(&numbers, key);
  if (!file) {
    file = q7_intern_name(&numbers, q7_format_text("%s", key), sizeof *file);
    file->number = ++file_count;
  }
  return file->number;
}

static int copy_attributes_to_guest(machine *m, const struct stat *status, uint32_t address) {
  if (status->st_size > INT32_MAX)
    return fail_with_errno(EOVERFLOW);
  q7_simcall_attributes attributes = {
      .seconds = {status->st_atim.tv_sec, status->st_mtim.tv_sec, status->st_ctim.tv_sec},
      .nanoseconds = {status->st_atim.tv_nsec, status->st_mtim.tv_nsec, status->st_ctim.tv_nsec},
      .file_number = get_file_number(status),
      .mode = status->st_mode,
      .link_count = status->st_nlink,
      .user = status->st_uid,
      .group = status->st_gid,
      .size = status->st_size,
      .block_size = status->st_blksize,
      .block_count = status->st_blocks};
  return copy_to_guest(m, address, &attributes, sizeof attributes);
}

static uint32_t count_arguments(char *const *arguments) {
  uint32_t count = 0;
  while (arguments[count])
    count++;
  return count;
}

static uint32_t compute_arguments_size(char *const *arguments) {
  uint32_t size = sizeof(uint32_t);
  for (; *arguments; arguments++)
    size += sizeof(uint32_t) + strlen(*arguments) + 1;
  return size;
}

static int copy_arguments_to_guest(machine *m, uint32_t table) {
  char *const *arguments = m->options.arguments;
  if (!get_guest_bytes(m, table, compute_arguments_size(arguments), Q7_ACCESS_READ_WRITE))
    return fail_with_errno(EFAULT);
  uint32_t text = table + (count_arguments(arguments) + 1) * sizeof text;
  for (; *arguments; text += strlen(*arguments++) + 1, table += sizeof text) {
    copy_to_guest(m, table, &text, sizeof text);
    copy_to_guest(m, text, *arguments, strlen(*arguments) + 1);
  }
  return copy_to_guest(m, table, &(uint32_t){0}, sizeof text);
}

static int dispatch_simcall(machine *m, step *op, uint32_t number, uint32_t a, uint32_t b,
                            uint32_t c) {
  char path[PATH_MAX], new_path[PATH_MAX];
  struct stat status;
  switch (number) {
  case Q7_SIMCALL_EXIT:
    count_block(m, op->block, 0);
    stop_program(m, (uint8_t)a);
  case Q7_SIMCALL_ABORT:
    raise_fault(m, STATUS_OF(a % 128), "stopped by signal %u (%s)", a, strsignal((int)a));
  case Q7_SIMCALL_READ:
    return read_file(m, get_host_descriptor(a), b, c);
  case Q7_SIMCALL_WRITE:
    return get_guest_bytes(m, b, c, Q7_ACCESS_READ)
               ? write(get_host_descriptor(a), m->memory + b, c)
               : fail_with_errno(EFAULT);
  case Q7_SIMCALL_OPEN:
    return open_file(get_guest_string(m, a), b, c);
  case Q7_SIMCALL_CLOSE:
    return close_file(a);
  case Q7_SIMCALL_LSEEK:
    return seek_file(get_host_descriptor(a), (int32_t)b, (int)c);
  case Q7_SIMCALL_FSTAT:
    return describe_file(m, get_host_descriptor(a), b);
  case Q7_SIMCALL_PATH_ATTRIBUTES:
    return resolve_allowed_path(get_guest_string(m, a), LINK_FOLLOW, path) && !lstat(path, &status)
               ? copy_attributes_to_guest(m, &status, b)
               : -1;
  case Q7_SIMCALL_FILE_ATTRIBUTES:
    return fstat(get_host_descriptor(a), &status) ? -1 : copy_attributes_to_guest(m, &status, b);
  case Q7_SIMCALL_ACCESS:
    return resolve_allowed_path(get_guest_string(m, a), LINK_FOLLOW, path) ? access(path, (int)b)
                                                                           : -1;
  case Q7_SIMCALL_REMOVE:
    return resolve_allowed_path(get_guest_string(m, a), LINK_ENTRY, path) ? remove(path) : -1;
  case Q7_SIMCALL_UNLINK:
    return resolve_allowed_path(get_guest_string(m, a), LINK_ENTRY, path) ? unlink(path) : -1;
  case Q7_SIMCALL_RMDIR:
    return resolve_allowed_path(get_guest_string(m, a), LINK_ENTRY, path) ? rmdir(path) : -1;
  case Q7_SIMCALL_MKDIR:
    return resolve_allowed_path(get_guest_string(m, a), LINK_ENTRY, path)
               ? mkdir(path, b & ACCESSPERMS)
               : -1;
  case Q7_SIMCALL_RENAME:
    return resolve_allowed_path(get_guest_string(m, a), LINK_ENTRY, path) &&
                   resolve_allowed_path(get_guest_string(m, b), LINK_ENTRY, new_path)
               ? rename(path, new_path)
               : -1;
  case Q7_SIMCALL_ARGC:
    return count_arguments(m->options.arguments);
  case Q7_SIMCALL_ARGV_SIZE:
    return compute_arguments_size(m->options.arguments);
  case Q7_SIMCALL_ARGV:
    return copy_arguments_to_guest(m, a);
  case Q7_SIMCALL_TIME: {
    struct timeval now;
    gettimeofday(&now, NULL);
    return copy_to_guest(m, a, (uint32_t[]){now.tv_sec, now.tv_usec}, 2 * sizeof(uint32_t));
  }
  case Q7_SIMCALL_CYCLES:
    return copy_to_guest(m, a, &m->clock.cycles, sizeof m->clock.cycles);
  case Q7_SIMCALL_PAUSE_PROFILE:
    pause_profile(m, a, b);
    return 0;
  case Q7_SIMCALL_PROTECT:
    return protect_pages(m, a, b, c) ? 0 : fail_with_errno(EINVAL);
  default:
    return fail_with_errno(ENOSYS);
  }
}

/* Up to ERANGE, newlib's numbers are Linux's. */
static uint32_t translate_errno(int error) {
  static const uint8_t beyond[] = {[ENOSYS] = 88,    [ENOTEMPTY] = 90, [ENAMETOOLONG] = 91,
                                   [ELOOP] = 92,     [EDQUOT] = 132,   [ENOTSUP] = 134,
                                   [EOVERFLOW] = 139};
  return error <= ERANGE                               ? error
         : error < (int)sizeof beyond && beyond[error] ? beyond[error]
                                                       : EIO;
}

void handle_simcall(machine *m, step *simcall) {
  uint32_t *ar = m->registers.ar;
  m->current = simcall;
  if (m->options.trace)
    fflush(m->options.trace); /* so that it and the output come in order */
  int result = dispatch_simcall(m, simcall, ar[2], ar[3], ar[4], ar[5]);
  ar[2] = result;
  ar[3] = result == -1 ? translate_errno(errno) : 0;
}
