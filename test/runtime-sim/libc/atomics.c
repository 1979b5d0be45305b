// Atomics of every width, and thread-local variables.
// RUN: %same_as_host

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

#define SHOW(value) printf(" %llx", (unsigned long long)(value))

/* The neighbors share a word with the narrow objects, and must not change. */
#define EXERCISE(type)                                                                             \
  do {                                                                                             \
    static _Atomic type objects[4] = {1, 2, 3, 4};                                                 \
    _Atomic type *object = &objects[1];                                                            \
    type expected = 5;                                                                             \
    atomic_store(object, (type)0xfedcba9876543210);                                                \
    SHOW(atomic_fetch_add(object, (type) - 77));                                                   \
    SHOW(atomic_fetch_sub(object, 200));                                                           \
    SHOW(atomic_fetch_xor(object, 0x5a));                                                          \
    SHOW(atomic_fetch_and(object, (type)~3));                                                      \
    SHOW(atomic_fetch_or(object, 0x41));                                                           \
    SHOW(atomic_compare_exchange_strong(object, &expected, 9));                                    \
    SHOW(atomic_compare_exchange_strong(object, &expected, (type) - 9));                           \
    SHOW(__atomic_fetch_max((type *)object, 3, __ATOMIC_RELAXED));                                 \
    SHOW(__sync_fetch_and_nand((type *)object, 6));                                                \
    SHOW(atomic_exchange(object, expected));                                                       \
    SHOW(*object *= 3);                                                                            \
    SHOW(objects[0] + objects[2] + objects[3]);                                                    \
    puts("");                                                                                      \
  } while (0)

typedef struct {
  int parts[5];
} large;

static _Thread_local int counter = 5, zeros[100];

int main(void) {
  EXERCISE(uint8_t);
  EXERCISE(int8_t);
  EXERCISE(int16_t);
  EXERCISE(uint32_t);
  EXERCISE(int64_t);

  static _Atomic large object;
  large expected = {}, desired = {{1, 2, 3, 4, 5}};
  SHOW(atomic_compare_exchange_strong(&object, &expected, desired));
  SHOW(atomic_exchange(&object, expected).parts[4]);
  static _Atomic float single = 1.5F;
  static _Atomic double twice = 2.5;
  single += 2, twice -= 4;
  static atomic_flag flag;
  SHOW(atomic_flag_test_and_set(&flag));
  SHOW(atomic_flag_test_and_set(&flag));
  atomic_thread_fence(memory_order_seq_cst);
  volatile int *local = &counter;
  zeros[++*local] += 2;
  printf(" %g %g %d %d\n", (float)single, (double)twice, counter, zeros[5] + zeros[6]);
}
