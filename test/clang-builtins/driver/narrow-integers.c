// The receiver of a narrow integer extends it, whatever the sender left in the upper bits.
// RUN: %clang -O0 %s -o %t && %sim %t
// RUN: %clang -O2 %s -o %t && %sim %t
#include <stdbool.h>

// Returns its argument with all 32 bits, under one name for each result type.
__asm__(".text\n.p2align 2\n"
        "return_int8: return_uint8: return_int16: return_uint16: return_bool:\n"
        "entry a1, 32\nretw");

#define DEFINE_CHECK(name, type)                                                                   \
  type return_##name(int);                                                                         \
  int receive_##name(type first, int b, int c, int d, int e, int f, type on_stack) {               \
    return first + on_stack;                                                                       \
  }                                                                                                \
  static bool check_##name(int word, int expected) {                                               \
    type (*volatile indirect)(int) = return_##name;                                                \
    int (*volatile send)(int, int, int, int, int, int, int) = (void *)receive_##name;              \
    volatile int direct_result = return_##name(word), indirect_result = indirect(word);            \
    return direct_result == expected && indirect_result == expected &&                             \
           send(word, 0, 0, 0, 0, 0, word) == 2 * expected;                                        \
  }

DEFINE_CHECK(int8, signed char)
DEFINE_CHECK(uint8, unsigned char)
DEFINE_CHECK(int16, short)
DEFINE_CHECK(uint16, unsigned short)
DEFINE_CHECK(bool, bool)

int main(void) {
  return !(check_int8(0xff, -1) && check_uint8(-2, 254) && check_int16(0x12348000, -32768) &&
           check_uint16(-2, 65534) && check_bool(0x100, 0) && check_bool(0x101, 1));
}
