/* With IN_THIS_FILE the accessors are intrinsics; otherwise they are in float-environment.c. */
#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>

enum { NEAREST, TOWARD_ZERO, UPWARD, DOWNWARD };
enum { INEXACT = 1, UNDERFLOW = 2, OVERFLOW = 4, DIVIDE_BY_ZERO = 8, INVALID = 16 };

#ifdef IN_THIS_FILE
#define set_rounding_mode(mode) XT_WUR_FCR(mode)
#define clear_flags() XT_WUR_FSR(0)
#define get_flags() (XT_RUR_FSR() >> 7)
#else
void set_rounding_mode(int mode);
void clear_flags(void);
int get_flags(void);
#endif

static int failure_count;

#define EXPECT(condition)                                                                          \
  ((condition) ? 0 : (failure_count++, printf("line %d: %s is false\n", __LINE__, #condition)))
