#include "lib/support/containers.h"

#include "lib/support/diagnostics.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* The capacity is the next power of two. */
void *q7_grow_array(void *items, size_t count, size_t size) {
  if (count & (count - 1))
    return items;
  void *larger = q7_allocate_array(2 * count, size);
  return count ? memcpy(larger, items, count * size) : larger;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void release_names(void *set) { tdestroy(((q7_names *)set)->root, free); }

void *q7_find_name(const q7_names *set, const char *name) {
  void **found = (void **)tfind((const void *)&name, &set->root, compare_names);
  return found ? *found : NULL;
}

void *q7_intern_name(q7_names *set, const char *name, size_t item_size) {
  assert(item_size >= sizeof name && "an item starts with its name");
  if (!set->root)
    q7_defer_release(release_names, set);
  void **slot = (void **)tsearch((const void *)&name, &set->root, compare_names);
  if (slot && *slot == (void *)&name && (*slot = calloc(1, item_size)))
    *(const char **)*slot = name;
  if (!slot || !*slot)
    q7_report_fatal_error("out of memory");
  return *slot;
}
