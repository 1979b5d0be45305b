/* Calls between two compilers. The kit's compiler builds this file, and the other compiler builds
   it again with KIT_IS_PEER. Each side calls the functions of the other. */
#include "kit.h"
#include <stdarg.h>
#include <xtensa/tie/xt_ivpn.h>

#ifdef KIT_IS_PEER
#define OWN(name) kit_peer_##name
#define OTHER(name) kit_main_##name
#define DIRECTION "from-peer"
#else
#define OWN(name) kit_main_##name
#define OTHER(name) kit_peer_##name
#define DIRECTION "to-peer"
#endif

#define DEFINE_STRUCT(name, element, count)                                                        \
  typedef struct {                                                                                 \
    element elements[count];                                                                       \
  } name;
DEFINE_STRUCT(struct1, char, 1)
DEFINE_STRUCT(struct3, char, 3)
DEFINE_STRUCT(struct8, int, 2)
DEFINE_STRUCT(struct12, int, 3)
DEFINE_STRUCT(struct16, long long, 2)
DEFINE_STRUCT(struct20, int, 5)
DEFINE_STRUCT(struct28, int, 7)
DEFINE_STRUCT(float_pair, float, 2)
DEFINE_STRUCT(vector_pair, xb_vecNx16, 2)

/* X(name, type, stored type). A narrow integer is stored as an int, which shows its extension. */
#define TYPES(X)                                                                                   \
  X(char, char, int)                                                                               \
  X(int8_t, int8_t, int)                                                                           \
  X(int16_t, int16_t, int)                                                                         \
  X(uint16_t, uint16_t, int)                                                                       \
  X(int, int, int)                                                                                 \
  X(pointer, void *, void *)                                                                       \
  X(long_long, long long, long long)                                                               \
  X(float, float, float)                                                                           \
  X(double, double, double)                                                                        \
  X(struct1, struct1, struct1)                                                                     \
  X(struct3, struct3, struct3)                                                                     \
  X(struct8, struct8, struct8)                                                                     \
  X(struct12, struct12, struct12)                                                                  \
  X(struct16, struct16, struct16)                                                                  \
  X(struct20, struct20, struct20)                                                                  \
  X(struct28, struct28, struct28)                                                                  \
  X(float_pair, float_pair, float_pair)                                                            \
  X(vector_pair, vector_pair, vector_pair)                                                         \
  X(xb_f16, xb_f16, xb_f16)                                                                        \
  X(xb_vec2Nx8, xb_vec2Nx8, xb_vec2Nx8)                                                            \
  X(xb_vecNx16, xb_vecNx16, xb_vecNx16)                                                            \
  X(xb_vecN_2x32v, xb_vecN_2x32v, xb_vecN_2x32v)                                                   \
  X(xb_vecNxf16, xb_vecNxf16, xb_vecNxf16)                                                         \
  X(xb_vecN_2xf32, xb_vecN_2xf32, xb_vecN_2xf32)                                                   \
  X(vbool2N, vbool2N, vbool2N)                                                                     \
  X(vboolN, vboolN, vboolN)                                                                        \
  X(vboolN_2, vboolN_2, vboolN_2)                                                                  \
  X(xb_vec2Nx24, xb_vec2Nx24, xb_vec2Nx24)                                                         \
  X(xb_vecNx48, xb_vecNx48, xb_vecNx48)                                                            \
  X(xb_vecN_2x64w, xb_vecN_2x64w, xb_vecN_2x64w)                                                   \
  X(xb_int64pr, xb_int64pr, xb_int64pr)                                                            \
  X(valign, valign, valign)                                                                        \
  X(xb_gsr, xb_gsr, xb_gsr)

/* Nine arguments exceed the registers of every type. An int precedes them, and one follows. */
enum { RETURNED = 9, BEFORE, AFTER, ROW_COUNT, RECURSION_DEPTH = 40 };
typedef uint32_t rows[ROW_COUNT][KIT_VALUE_WORDS];

/* The callee stores its arguments in the caller's `received`. */
extern rows OTHER(received);
rows OWN(received) KIT_ALIGNED;
static rows inputs KIT_ALIGNED, expected KIT_ALIGNED;

#define ROW(array, type, index) (*(type *)array[index])
#define INPUT(type, index) ROW(inputs, type, index)
#define RECEIVE(type, index, value) (ROW(OTHER(received), type, index) = (value))
#define PARAMETERS(type)                                                                           \
  int before, type x0, type x1, type x2, type x3, type x4, type x5, type x6, type x7, type x8,     \
      int after

#define DEFINE_CALLS(name, type, stored)                                                           \
  type OWN(receive_##name)(PARAMETERS(type)) {                                                     \
    RECEIVE(int, BEFORE, before), RECEIVE(int, AFTER, after);                                      \
    RECEIVE(stored, 0, x0), RECEIVE(stored, 1, x1), RECEIVE(stored, 2, x2);                        \
    RECEIVE(stored, 3, x3), RECEIVE(stored, 4, x4), RECEIVE(stored, 5, x5);                        \
    RECEIVE(stored, 6, x6), RECEIVE(stored, 7, x7), RECEIVE(stored, 8, x8);                        \
    return x8;                                                                                     \
  }                                                                                                \
  type OTHER(receive_##name)(PARAMETERS(type));                                                    \
  static void send_##name(void) {                                                                  \
    for (int i = 0; i <= RETURNED; i++)                                                            \
      ROW(expected, stored, i) = INPUT(type, i < RETURNED ? i : RETURNED - 1);                     \
    ROW(expected, int, BEFORE) = INPUT(int, BEFORE);                                               \
    ROW(expected, int, AFTER) = INPUT(int, AFTER);                                                 \
    ROW(OWN(received), stored, RETURNED) =                                                         \
        OTHER(receive_##name)(INPUT(int, BEFORE), INPUT(type, 0), INPUT(type, 1), INPUT(type, 2),  \
                              INPUT(type, 3), INPUT(type, 4), INPUT(type, 5), INPUT(type, 6),      \
                              INPUT(type, 7), INPUT(type, 8), INPUT(int, AFTER));                  \
  }
TYPES(DEFINE_CALLS)

#define VARIADIC_ARGUMENTS(X)                                                                      \
  X(long long, 1) X(int, 2) X(struct12, 3) X(double, 4) X(int, 5) X(struct28, 6) X(long long, 7)

void OWN(receive_variadic)(int first, ...) {
  va_list arguments;
  va_start(arguments, first);
  RECEIVE(int, 0, first);
#define RECEIVE_NEXT(type, index) RECEIVE(type, index, va_arg(arguments, type));
  VARIADIC_ARGUMENTS(RECEIVE_NEXT)
  va_end(arguments);
}

void OTHER(receive_variadic)(int first, ...);
static void send_variadic(void) {
#define SEND_NEXT(type, index) , (ROW(expected, type, index) = INPUT(type, index))
  OTHER(receive_variadic)(ROW(expected, int, 0) = INPUT(int, 0) VARIADIC_ARGUMENTS(SEND_NEXT));
}

/* The sides alternate until the register windows overflow, in frames that realign the stack.
   Returns the number of frames that were misaligned or changed during their call. */
int OTHER(count_damaged_frames)(int depth);
int OWN(count_damaged_frames)(int depth) {
  volatile int words[16] __attribute__((aligned(64)));
  volatile uintptr_t address = (uintptr_t)words;
  for (int i = 0; i < 16; i++)
    words[i] = 16 * depth + i;
  int count = depth ? OTHER(count_damaged_frames)(depth - 1) : 0, is_damaged = address % 64 != 0;
  for (int i = 0; i < 16; i++)
    is_damaged |= words[i] != 16 * depth + i;
  return count + is_damaged;
}

static void overflow_windows(void) {
  ROW(OWN(received), int, 0) = OTHER(count_damaged_frames)(RECURSION_DEPTH);
}

static void check_call(const char *name, void (*call)(void)) {
  if (!kit_begin_check("call", name))
    return;
  kit_append_word(DIRECTION);
  uint32_t state = 0, difference = 0;
  for (int row = 0; row < ROW_COUNT; row++)
    for (int i = 0; i < KIT_VALUE_WORDS; i++) {
      /* A lane of an accumulator must be sign-extended in memory. */
      inputs[row][i] = (int16_t)kit_draw_random(&state);
      OWN(received)[row][i] = expected[row][i] = 0;
    }
  call();
  for (int row = 0; row < ROW_COUNT; row++)
    for (int i = 0; i < KIT_VALUE_WORDS; i++)
      difference |= OWN(received)[row][i] ^ expected[row][i];
  kit_append_word(difference ? "fail" : "pass");
  kit_end_check(!difference);
}

void OWN(check_calls)(void) {
#define CHECK_TYPE(name, type, stored) check_call(#name, send_##name);
  TYPES(CHECK_TYPE)
  check_call("variadic", send_variadic);
  check_call("window_overflow", overflow_windows);
}
