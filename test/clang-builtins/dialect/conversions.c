// Conversions between the vendor's types, in C and in C++.
// RUN: %clang -Wall -Werror -O2 %s -o %t && %sim %t
// RUN: %clang -Wall -Werror -O0 --driver-mode=g++ -x c++ %s -o %t && %sim %t
// RUN: q7-clang -Wall -Werror --host %s -o %t && %t
#include "Inputs/check.h"

static xb_vecNx16 identity(xb_vecNx16 value) { return value; }
static xb_vecNx16U seven(void) { return 7; }

static void scalars_go_to_every_lane(void) {
  static const xb_vecNx16 constant = 0x12345;
  int n = hide_value(-70000);
  xb_vecNx16 v;
  v = n;
  EXPECT_16(v, n);
  EXPECT_16(constant, 0x2345);
  EXPECT_16((xb_vecNx16)n, n);
  EXPECT_16(identity(n), n);
  EXPECT_16(seven(), 7);
  EXPECT_16((xb_vecNx16)(n < 0), 1);
  EXPECT_16(IVP_MAXNX16(a, n), A[i] > (int16_t)n ? A[i] : n);
  EXPECT_16(n ? a : 0, A[i]);
  EXPECT_16(!n ? a : n, n);
  EXPECT_FLOAT(n, n);
}

static void accumulators_wrap(void) {
  static const xb_vec2Nx24 constant = 0x1800000;
  xb_vecNx48 sums[2] = {0, 5};
  int n = hide_value(0x7fc00001);
  EXPECT_24(0, 0);
  EXPECT_24(constant, -0x800000);
  EXPECT_24(n, wrap_to_bits(24, n));
  EXPECT_24((int16_t)n, 1);
  EXPECT_48(sums[1], 5);
  EXPECT_48(-n, -n);
  EXPECT_48((unsigned)-n, (unsigned)-n);
  EXPECT_48(n * 0x30000LL, wrap_to_bits(48, n * 0x30000LL));
  EXPECT_64(-n, -n);
  EXPECT_64(n * 0x30000LL, n * 0x30000LL);
  EXPECT_16(IVP_PACKVRNRNX48(n * 0x30000LL, 32), n * 0x30000LL >> 32);
  EXPECT_48(u, U[i]);
  EXPECT_24(c, C[i]);
  EXPECT_64(x, X[i]);
  EXPECT_48(IVP_MOVNX48_FROM2NX24(c), C[2 * i + 1] * 0x1000000LL + (C[2 * i] & 0xffffff));
}

static void signs_keep_the_bits(void) {
  xb_vecNx16U v = a;
  EXPECT_16(v, A[i]);
  v = IVP_ADDNX16(a, u);
  EXPECT_16(v, A[i] + U[i]);
  EXPECT_16(identity(u), U[i]);
  EXPECT_16(xb_vecNx16_rtor_xb_vecNx16U(a) >> 4, (uint16_t)A[i] >> 4);
  struct {
    xb_vecNx16U first;
    xb_vecNx16 rest[2];
  } both = {a, {u, b}};
  EXPECT_16(both.first ^ both.rest[0], A[i] ^ U[i]);
}

static void narrow_types_are_narrow_in_memory(void) {
  uint8_t bytes[96] ALIGNED = {200};
  xb_vecNx8U *q = (xb_vecNx8U *)bytes + 1;
  *q++ = a;
  *(xb_vecNx8 *)q = b >> 7;
  EXPECT((uint8_t *)q - bytes, 64);
  EXPECT_16(q[-1], (uint8_t)A[i]);
  EXPECT_16(*(xb_vecNx8 *)q, clamp_value(B[i] >> 7, -128, 127));
  EXPECT_16(q[-1] + 300, (uint8_t)A[i] + 300);
  EXPECT_16((xb_vecNx8)bytes[0], -56);
  EXPECT_32(*(const xb_vecN_2x16 *)A, A[i]);
  EXPECT_32(*(const xb_vecN_2x16U *)U, U[i]);
}

static void pointers_load_and_store(void) {
  uint32_t bits = hide_value(0x12345678), stored;
  vboolN m = *(const vboolN *)&bits;
  EXPECT_MASK(m, bits >> i & 1);
  *(vboolN *)&stored = ~m;
  EXPECT(stored, ~bits);
  EXPECT_16(*(const xb_vecNx16 *)B, B[i]);
  xb_vecNx48 sums[2], *next = sums;
  xb_vecNx48_storeip(IVP_MULNX16(a, b), next, sizeof *next);
  xb_vecNx48_storei(7, next, 0);
  EXPECT_48(xb_vecNx48_loadi(sums, 0), A[i] * B[i]);
  EXPECT_48(sums[1], 7);
}

static void a_scalar_is_lane_zero(void) {
  int32_t k = IVP_ADDN_2X32(x, y);
  EXPECT(k, (int32_t)((uint32_t)X[0] + Y[0]));
  EXPECT((int)u, U[0]);
  EXPECT(IVP_MOV32_FROMNX16(a), A[1] * 65536 + (uint16_t)A[0]);
  EXPECT((int)IVP_MOVNX16_FROM8U(200), 200);
}

static void other_vectors_keep_their_rules(void) {
  typedef int32_t ext __attribute__((ext_vector_type(16)));
  typedef int16_t gnu __attribute__((vector_size(64)));
  xb_vecN_2x32v quotient = (ext)x / (ext)(y >> 12 | 1);
  EXPECT_32(quotient, X[i] / (Y[i] >> 12 | 1));
  EXPECT_32((ext)x * (ext)y >> 8, (int32_t)((uint32_t)X[i] * Y[i]) >> 8);
  EXPECT_16((gnu)a * (gnu)b >> 8, (int16_t)(A[i] * B[i]) >> 8);
  EXPECT_16((gnu)a < (gnu)b, -(A[i] < B[i]));
  EXPECT_16(IVP_MOVNX16_FROM2NX8(c), C[2 * i + 1] * 256 + (uint8_t)C[2 * i]);
}

static void floats_keep_the_value(void) {
  xb_vecN_2x32v small = x >> 20;
  xb_vecN_2xf32 f = (xb_vecN_2xf32)small;
  EXPECT_FLOAT(f, X[i] >> 20);
  EXPECT_FLOAT(IVP_ADDN_2X32(small, 1), (X[i] >> 20) + 1);
  EXPECT_FLOAT(IVP_ADDN_2XF32(small, 0.5), (X[i] >> 20) + 0.5F);
  EXPECT_FLOAT(f * small, (X[i] >> 20) * (X[i] >> 20));
  EXPECT_FLOAT((xb_vecN_2x32Uv)x >> 20, (uint32_t)X[i] >> 20);
  EXPECT_32(f * 0.75, (X[i] >> 20) * 3 / 4);
  EXPECT_32((xb_vecN_2xf32)1e20, INT32_MAX);
  EXPECT_32(IVP_MOVN_2X32_FROMN_2XF32(1), 0x3f800000);
  xb_vecNxf16 h = a >> 8, g = b >> 8;
  EXPECT_16(h + g, (A[i] >> 8) + (B[i] >> 8));

  // A fused multiply-add would keep the 2^-24.
  xb_vecN_2xf32 near_one = 1 + hide_value(1) / 4096.0F;
  EXPECT_FLOAT((near_one * near_one - (1 + 1 / 2048.0F)) * 0x1p24, 0);
}

static void floats_saturate_at_the_width_of_the_integer(void) {
  xb_vecN_2xf32 large = hide_value(-3) * 0x1p40F;
  EXPECT_64(large, -(3LL << 40));
  EXPECT_64(large * large, INT64_MAX);
  EXPECT_48((xb_vecNxf16)hide_value(40000), 40000);
  EXPECT_48((xb_vecNxf16)hide_value(-70000), -(1LL << 47));
  EXPECT((int64_t)large, -(3LL << 40));
  EXPECT((uint64_t)(large * -0x1p22F) >> 60, 12);
  EXPECT((int32_t)large, INT32_MIN);
  EXPECT((int8_t)-large, INT8_MAX);
  EXPECT((int32_t)(xb_vecNxf16)hide_value(40000), 40000);
  EXPECT(xtfloat_rtor_int16(hide_value(-99999)), INT16_MIN);
  EXPECT(xtfloat_rtor_uint32(hide_value(5) * 1e9F), UINT32_MAX);
}

int main(void) {
  fill_inputs();
  scalars_go_to_every_lane();
  accumulators_wrap();
  signs_keep_the_bits();
  narrow_types_are_narrow_in_memory();
  pointers_load_and_store();
  a_scalar_is_lane_zero();
  other_vectors_keep_their_rules();
  floats_keep_the_value();
  floats_saturate_at_the_width_of_the_integer();
  return failures;
}
