// What C++ adds: templates, overloads, constructors and references. C shares the same convention.
// RUN: %clang -Wall -Werror -O2 -c %S/Inputs/from_c.c -o %t.o
// RUN: %clang -Wall -Werror -O2 --driver-mode=g++ %s %t.o -o %t && %sim %t
// RUN: q7-clang -Wall -Werror --host -c %S/Inputs/from_c.c -o %t.o
// RUN: q7-clang++ -Wall -Werror --host %s %t.o -o %t && %t
#include "Inputs/check.h"

extern "C" xb_vecNx48 add_where(xb_vecNx48 sum, xb_vecNx16 term, vboolN where);

namespace {

template <typename T> int kind(T) = delete;
template <> int kind(xb_vecNx16) { return 1; }
template <> int kind(xb_vecNx16U) { return 2; }
template <> int kind(xb_vecNx48) { return 3; }
template <> int kind(vboolN) { return 4; }

template <typename T, int Bits> T scaled(const T &value, T factor) {
  T result = T(0);
  result += (value * factor) >> Bits;
  result++;
  result--;
  return value < T(0) ? result : -result;
}

template <typename T> T through_pointer(const int16_t *restrict from, xb_vecNx16 term) {
  // Nothing here but the last line depends on T, so it is all rebuilt once more.
  xb_vecNx16U loaded;
  xb_vecNx48 sums[2] = {1, 2}, *sum = sums;
  IVP_LVNX16_IP(loaded, from, 64);
  *sum++ += term * term;
  xb_vec2Nx8 shifted = c << hide_value(1);
  int wider;
  IVP_LSNX16_IP(wider, from, 2);
  return sums[0] + (term + (xb_vecNx16)loaded) + static_cast<int>(shifted) + wider;
}

template <int Bits> xb_vecNx16 shifted(xb_vecNx16 value) {
  return Bits < 16 ? IVP_SRAINX16(value, Bits) : IVP_SRAINX16(value, 15);
}

xb_vecNx16 overloaded(const xb_vecNx16 &value, int) { return value; }
xb_vecN_2x32v overloaded(const xb_vecN_2x32v &value, int) { return -value; }

struct Pair {
  Pair(xb_vecNx16 first, const xb_vecNx16U &second) : first(second), second(first) {}
  xb_vecNx16 sum(xb_vecNx16 more) const { return first + more + bias; }
  xb_vecNx16 first;
  xb_vecNx16U second;
  xb_vecNx16 bias = 2;
};

} // namespace

int main() {
  fill_inputs();
  EXPECT(kind(a) * 1000 + kind(u) * 100 + kind(a * b) * 10 + kind(a < b), 1234);
  EXPECT_16(IVP_ADDNX16(scaled<xb_vecNx16, 8>(a, b), 0), (A[i] * B[i] >> 8) * (A[i] < 0 ? 1 : -1));
  int16_t both[64] ALIGNED;
  memcpy(both, B, 64);
  both[32] = 9;
  EXPECT_48(through_pointer<xb_vecNx48>(both, a),
            1 + A[i] * A[i] + (int16_t)(A[i] + B[i]) + (int8_t)(C[0] * 2) + 9);
  EXPECT_16(shifted<3>(a) + shifted<20>(b), (A[i] >> 3) + (B[i] >> 15));
  EXPECT_16(::IVP_MAXNX16(a, 0), A[i] > 0 ? A[i] : 0);
  EXPECT_16(overloaded(u, 0), U[i]);
  EXPECT_32(overloaded(xb_vecN_2x32Uv(x >> 1), 0), -(X[i] >> 1));
  EXPECT_16(Pair(u, a).sum(u), A[i] + U[i] + 2);
  EXPECT_16((Pair{u, a}.second), U[i]);
  EXPECT_16([](xb_vecNx16 value) { return value >> 1; }(u), (int16_t)U[i] >> 1);
  EXPECT_48(add_where(a * b, u, a < b), A[i] * B[i] + (A[i] < B[i] ? (int16_t)U[i] : 0));
  return failures;
}
