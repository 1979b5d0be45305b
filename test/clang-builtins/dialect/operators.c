// Operators on the vendor's types, in C and in C++.
// RUN: %clang -Wall -Werror -O2 %s -o %t && %sim %t
// RUN: %clang -Wall -Werror -O0 --driver-mode=g++ -x c++ %s -o %t && %sim %t
// RUN: q7-clang -Wall -Werror --host %s -o %t && %t
#include "Inputs/check.h"

static void arithmetic(void) {
  int n = hide_value(300);
  xb_vecNx16 v[2] = {a, a}, *next = v;
  *next++ += b - (xb_vecNx16)1;
  EXPECT(next - v, 1);
  EXPECT_16(v[0], A[i] + B[i] - 1);
  EXPECT_16(++v[1], A[i] + 1);
  EXPECT_16(v[1] *= u, (A[i] + 1U) * U[i]);
  EXPECT_16((*next--)++, (A[i] + 1U) * U[i]);
  v[0]--;
  EXPECT_16(next[1] - next[0], (A[i] + 1U) * U[i] + 1 - (A[i] + B[i] - 2));
  xb_vec2Nx24 highest = hide_value(0x7fffff);
  highest++;
  EXPECT_24(highest, -0x800000);
  EXPECT_16(-a ^ ~b, -A[i] ^ ~B[i]);
  EXPECT_16(IVP_ADDNX16(a, b) + n, A[i] + B[i] + n);
  EXPECT_8(n - IVP_ADD2NX8(c, d), n - C[i] - D[i]);
  EXPECT_16(a + u, A[i] + U[i]);
  EXPECT_16(a / (b >> 6 | 1), A[i] / (B[i] >> 6 | 1));
  EXPECT_16(u % 7, U[i] % 7);
}

static void shifts(void) {
  EXPECT_16((b << 4) >> 4, (int16_t)(B[i] * 16) >> 4);
  EXPECT_16(u >> 4, U[i] >> 4);
  EXPECT_16(a << 16, 0);
  EXPECT_16(a >> 99, A[i] >> 15);
  EXPECT_16(a << hide_value(16), 0);
  EXPECT_16(u >> hide_value(3), U[i] >> 3);
  EXPECT_16(a >> (b & 15), A[i] >> (B[i] & 15));
  EXPECT_32(x >> hide_value(40), X[i] >> 31);
  EXPECT_32(IVP_SLAN_2X32(x, -5), X[i] >> 5);
  EXPECT_8(c << hide_value(3), C[i] * 8);
  EXPECT_8(c << hide_value(8), 0);
  EXPECT_8(c >> hide_value(9), C[i] >> 7);
  EXPECT_8(c << hide_value(-2), C[i] >> 2);
  EXPECT_8(c << hide_value(257), 0);
  EXPECT_8((xb_vec2Nx8U)c >> hide_value(2), (uint8_t)C[i] >> 2);
}

static void products_are_wide(void) {
  EXPECT_48(a * b, A[i] * B[i]);
  EXPECT_48(u * u, (int64_t)U[i] * U[i]);
  EXPECT_24(c * d, C[i] * D[i]);
  EXPECT_64(x * y, (int64_t)X[i] * Y[i]);
  EXPECT_64((xb_vecN_2x32Uv)x * (xb_vecN_2x32Uv)y, (uint64_t)(uint32_t)X[i] * (uint32_t)Y[i]);
  EXPECT_16((a * b) >> 8, A[i] * B[i] >> 8);
  EXPECT_16(a * 3, A[i] * 3);
  EXPECT_8(c * d, C[i] * D[i]);
  xb_vecNx48 sum = a * b;
  sum += u * u;
  sum -= a * a;
  sum += b;
  EXPECT_48(sum, A[i] * B[i] + (int64_t)U[i] * U[i] - A[i] * A[i] + B[i]);
}

static void accumulators_wrap(void) {
  xb_vec2Nx24 most = hide_value(0x7fffff);
  EXPECT_24(most + 1, -0x800000);
  EXPECT_24(-(most + 1), -0x800000);
  EXPECT_24((most + c) >> 4, wrap_to_bits(24, 0x7fffff + C[i]) >> 4);
  EXPECT_48((a * b) << 20, wrap_to_bits(48, A[i] * B[i] * 0x100000LL));
}

static void masks(void) {
  vboolN m = a < b;
  EXPECT_MASK(m, A[i] < B[i]);
  EXPECT_MASK(u >= 40000, U[i] >= 40000);
  EXPECT_MASK((vboolN)(a > 0), A[i] > 0);
  EXPECT_MASK(m & ~(a > 3), A[i] < B[i] && A[i] <= 3);
  EXPECT_MASK(!m ^ (b < 0), (A[i] >= B[i]) != (B[i] < 0));
  EXPECT_MASK(m && a < 0, A[i] < B[i] && A[i] < 0);
  EXPECT_MASK(m == (a < 0), (A[i] < B[i]) == (A[i] < 0));
  EXPECT_16(m ? a : 5, A[i] < B[i] ? A[i] : 5);
  m |= IVP_LTNX16(b, 0);
  EXPECT_MASK(m, A[i] < B[i] || B[i] < 0);
  EXPECT_MASK(hide_value(1) ? a < 0 : m, A[i] < 0);
  EXPECT_MASK(hide_value(0) ? m : 0, 0);
  m = 0;
  EXPECT_MASK(m, 0);
}

int main(void) {
  fill_inputs();
  arithmetic();
  shifts();
  products_are_wide();
  accumulators_wrap();
  masks();
  return failures;
}
