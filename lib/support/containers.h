/* Growable arrays and sets keyed by name, allocated in the arena. */
#ifndef Q7_LIB_SUPPORT_CONTAINERS_H
#define Q7_LIB_SUPPORT_CONTAINERS_H

#include "lib/support/arena.h"

/* A growing array, for a struct with the members `items` and `count`. Evaluates to the new item. */
#define Q7_APPEND(list)                                                                            \
  (*((list).items = (__typeof__((list).items))q7_grow_array((void *)(list).items, (list).count,    \
                                                            sizeof *(list).items),                 \
     &(list).items[(list).count++]))
#define Q7_LIST(type)                                                                              \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count;                                                                                  \
  }
void *q7_grow_array(void *items, size_t count, size_t size);
#define Q7_FOR_EACH(item, list)                                                                    \
  for (__auto_type item = (list).items; item && item < (list).items + (list).count; item++)

/* qsort and bsearch for a list, which may be empty, and the result of their comparisons. */
#define Q7_SORT(list, compare)                                                                     \
  ((list).count ? qsort((void *)(list).items, (list).count, sizeof *(list).items, compare)         \
                : (void)0)
#define Q7_SEARCH(list, key, compare)                                                              \
  ((list).count ? bsearch(key, (list).items, (list).count, sizeof *(list).items, compare) : NULL)
#define Q7_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The item of a set of names, which is created zeroed on first use. Its first member is the name.
   A set starts as {0}. */
typedef struct {
  void *root;
} q7_names;
void *q7_intern_name(q7_names *set, const char *name, size_t item_size);
void *q7_find_name(const q7_names *set, const char *name);

#endif
