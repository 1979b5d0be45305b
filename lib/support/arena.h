/* Memory and other resources that are released together when the tool exits. */
#ifndef Q7_LIB_SUPPORT_ARENA_H
#define Q7_LIB_SUPPORT_ARENA_H

#include <stddef.h>

/* Calls release(resource) from q7_release_arena, in reverse order of registration. */
void q7_defer_release(void (*release)(void *), void *resource);

/* Zeroed, and freed by q7_release_arena. */
void *q7_allocate_array(size_t count, size_t size);
#define Q7_NEW(type, count) ((type *)q7_allocate_array(count, sizeof(type)))
char *q7_format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

void q7_release_arena(void);

#endif
