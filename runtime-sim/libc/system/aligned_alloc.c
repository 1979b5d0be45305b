/* newlib has neither posix_memalign nor an aligned_alloc that works without it. */
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

void *aligned_alloc(size_t alignment, size_t size) {
  if (__builtin_popcount(alignment) == 1)
    return memalign(alignment, size);
  errno = EINVAL;
  return NULL;
}

int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || __builtin_popcount(alignment) != 1)
    return EINVAL;
  void *block = memalign(alignment, size);
  if (!block)
    return ENOMEM;
  *result = block;
  return 0;
}
