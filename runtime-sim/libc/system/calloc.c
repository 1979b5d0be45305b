/* Replaces newlib's calloc, which does not check its multiplication. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

__attribute__((weak)) void *_calloc_r(struct _reent *state, size_t count, size_t size) {
  size_t bytes;
  void *block = __builtin_mul_overflow(count, size, &bytes) ? NULL : _malloc_r(state, bytes);
  if (block)
    return memset(block, 0, bytes);
  errno = ENOMEM;
  return NULL;
}

__attribute__((weak)) void *calloc(size_t count, size_t size) {
  return _calloc_r(_REENT, count, size);
}
