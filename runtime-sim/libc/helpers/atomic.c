/* Atomic operations on objects that are too large or too loosely aligned for l32ex and s32ex. A
   program has one thread and no interrupts, so nothing can come between the steps. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The real names are reserved for clang's built-ins. */
#define DEFINE(result, name, ...)                                                                  \
  result q7_##name(__VA_ARGS__) __asm__("__atomic_" #name);                                        \
  result q7_##name(__VA_ARGS__)

DEFINE(bool, is_lock_free, size_t size, void *object) {
  return size <= 4 && size != 3 && ((uintptr_t)object & (size - 1)) == 0;
}

DEFINE(void, load, size_t size, void *object, void *result) { memcpy(result, object, size); }

DEFINE(void, store, size_t size, void *object, void *value) { memcpy(object, value, size); }

DEFINE(void, exchange, size_t size, char *object, const char *value, char *result) {
  for (size_t i = 0; i < size; i++) {
    char old = object[i];
    object[i] = value[i];
    result[i] = old;
  }
}

DEFINE(bool, compare_exchange, size_t size, void *object, void *expected, void *value) {
  bool equal = memcmp(object, expected, size) == 0;
  memcpy(equal ? object : expected, equal ? value : object, size);
  return equal;
}

DEFINE(uint64_t, load_8, const uint64_t *object) { return *object; }

DEFINE(bool, compare_exchange_8, uint64_t *object, uint64_t *expected, uint64_t value) {
  return q7_compare_exchange(sizeof value, object, expected, &value);
}

#define UPDATE(name, result)                                                                       \
  DEFINE(uint64_t, name##_8, uint64_t *object, uint64_t value) {                                   \
    uint64_t old = *object;                                                                        \
    *object = (result);                                                                            \
    return old;                                                                                    \
  }

UPDATE(store, value)
UPDATE(exchange, value)
UPDATE(fetch_add, old + value)
UPDATE(fetch_sub, old - value)
UPDATE(fetch_and, old &value)
UPDATE(fetch_or, old | value)
UPDATE(fetch_xor, old ^ value)
UPDATE(fetch_nand, ~(old &value))
