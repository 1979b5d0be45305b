// How intrinsics take their arguments, and how their types cross calls, in C and in C++.
// RUN: %clang -Wall -Werror -O2 %s -o %t && %sim %t
// RUN: %clang -Wall -Werror -O0 --driver-mode=g++ -x c++ %s -o %t && %sim %t
// RUN: q7-clang -Wall -Werror --host %s -o %t && %t
#include "Inputs/check.h"

#define LOAD IVP_LANX16_IP

static void arguments_change_in_place(void) {
  int16_t samples[100];
  for (int i = 0; i < 100; i++)
    samples[i] = hide_value(i * 77);
  const int16_t *pointers[] = {samples + 1, NULL};
  valign streams[] = {IVP_LA2NX8U_PP(pointers[0])};
  xb_vecNx16U loaded[2];
  int uses[3] = {0};
  LOAD(loaded[uses[0]++], streams[uses[1]++], pointers[uses[2]++]);
  EXPECT(uses[0] * uses[1] * uses[2], 1);
  LOAD(loaded[1], streams[0], (xb_vecNx16 *)pointers[0]);
  EXPECT(pointers[0] - samples, 65);
  EXPECT_16(loaded[0], (i + 1) * 77);
  EXPECT_16(loaded[1], (i + 33) * 77);

  // A result converts to its variable as in an assignment.
  int wider;
  xb_vecN_2xf32 floats;
  const void *next = X;
  IVP_LSNX16_IP(wider, pointers[0], -2);
  EXPECT(wider, 65 * 77);
  IVP_LVN_2X32_IP(floats, next, 4096);
  EXPECT_FLOAT(floats, X[i]);
  EXPECT((const char *)next - (const char *)X, 4096);
  EXPECT_16(IVP_LVNX16_I(A + 32, -64), A[i]);
}

static inline __attribute__((always_inline)) xb_vecNx16 rounded(xb_vecNx16 value, int bits) {
  return bits == 0 ? value : IVP_SRAINX16(IVP_SRAINX16(value, bits - 1) + 1, 1);
}

static xb_vecNx16 lane(xb_vecNx16 value, int number) { return IVP_REPNX16(value, number); }

static xb_vecNx16 from_end(xb_vecNx16 value, int number) { return lane(value, 31 - number); }

static void helpers_pass_immediates_on(void) {
  EXPECT_16(rounded(a, 0), A[i]);
  EXPECT_16(rounded(a, 4), (A[i] + 8) >> 4);
  EXPECT_16(lane(a, 3) - from_end(a, 0), A[3] - A[31]);
}

__attribute__((noinline)) xb_vecNx48 add_next(xb_vecNx48 sum, valign stream, const int16_t *from,
                                              xb_gsr gathered, xb_vec2Nx24 second,
                                              xb_vecNx48 third) {
  xb_vecNx16 next;
  IVP_LANX16_IP(next, stream, from);
  return sum + next * IVP_GATHERDNX16(gathered) + IVP_PACKL2NX24_1(second) + third;
}

static void own_files_cross_calls(void) {
  __typeof__(add_next) *volatile indirect = add_next;
  xb_vecNx48 sum = u;
  for (int round = 0; round < 2; round++)
    sum = indirect(sum, IVP_LA_PP(A), A, IVP_GATHERANX16(B, IVP_SEQNX16() << 1), c, b);
  EXPECT_48(sum, U[i] + 2LL * (A[i] * B[i] + C[2 * i + 1] + B[i]));
}

static void factors_are_integers(void) {
  xb_int32pr factors = IVP_EXTRPRN_2X32(x, 3);
  xb_int64pr more = IVP_DEXTRPRN_2X32(x, y, 1, 2);
  EXPECT(factors, X[3]);
  EXPECT(more, X[1] * 0x100000000 + (uint32_t)Y[2]);
  EXPECT_48(IVP_MULPN16XR16(a, b, factors), (int64_t)A[i] * (X[3] >> 16) + B[i] * (int16_t)X[3]);
  EXPECT_32(IVP_MOVN_2X32_FROM2NX8(IVP_MOVVPR(more + 1)), i % 2 ? X[1] : Y[2] + 1);
}

// Two passes over one buffer, through two restrict pointers.
__attribute__((noinline)) int overwrite(int *restrict first, int *restrict second) {
  *first = 5;
  _Pragma("no_reorder");
  int seen = *second;
#pragma no_reorder
  *first = 6;
  return seen;
}

__attribute__((noinline, allow_inline_restrict)) int total(const int16_t *values, int count) {
  int sum = 0;
#pragma loop_count min = 1, max = 32, factor = 4
  for (int i = 0; i < count; i++) {
    if (values[i] == 0) {
      _Pragma("frequency_hint NEVER");
      abort();
    }
    sum += values[i];
  }
  return sum;
}

static void parentheses_follow_a_cast(void) {
  int (*function)(int) = hide_value;
  xb_vecNx16 counter = 3;
  EXPECT((char)(*function)(258), 2);
  EXPECT_16((xb_vecNx16U)(IVP_MAXNX16)(a, 0), A[i] > 0 ? A[i] : 0);
  EXPECT_16((xb_vecNx16U)(counter)++, 3);
  EXPECT_16(counter, 4);
}

int main(void) {
  fill_inputs();
  arguments_change_in_place();
  helpers_pass_immediates_on();
  own_files_cross_calls();
  factors_are_integers();
  parentheses_follow_a_cast();
  int shared = 0;
  EXPECT(overwrite(&shared, &shared), 5);
  EXPECT(total(A, 4), A[0] + A[1] + A[2] + A[3]);
  return failures;
}
