// What the optimizer is left with: equivalent IR where there is one, and opaque types without
// detours.
// RUN: q7-clang -O2 -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=alloca \
// RUN:   --implicit-check-not='call {{.*}}llvm.q7.{{to|from}}'
// RUN: q7-clang -Os -S -emit-llvm %s -o - | FileCheck %s --check-prefix=OS
// RUN: %clang -O2 -S %s -o - | FileCheck %s --check-prefix=ASM
// RUN: q7-clang -O0 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=O0
#include <xtensa/tie/xt_ivpn.h>

// CHECK-LABEL: @generic(
// CHECK: icmp {{ugt|ult}} <32 x i16>
// CHECK: @llvm.sadd.sat.v32i16
// CHECK: @llvm.q7.IVP_MOV2NX8T
// CHECK: @llvm.q7.IVP_SRANX16(
// O0-LABEL: @generic(
// O0: @llvm.q7.IVP_LTUNX16(
// O0: @llvm.q7.IVP_ADDSNX16(
xb_vecNx16 generic(xb_vecNx16 a, xb_vecNx16 b) {
  vboolN greater = IVP_GTUNX16(a, b);
  a = IVP_MOVNX16T(IVP_ADDSNX16(a, b), a, greater);
  return IVP_SRANX16(a, b);
}

// CHECK-LABEL: define {{.*}}<128 x bfloat> @accumulate(
// CHECK: @llvm.q7.IVP_CVT48SNX32(
// CHECK-DAG: phi <128 x bfloat>
// CHECK-DAG: phi <32 x bfloat>
// CHECK: @llvm.q7.IVP_LA2NX8_IP({{.*}} !alias.scope
// CHECK: getelementptr i8, ptr %{{.*}}, i32 64
// CHECK: @llvm.q7.IVP_MULANX16(
static inline xb_vecNx48 step(xb_vecNx48 sum, valign *stream, const int16_t *restrict from,
                              xb_vecNx16 *restrict copy) {
  xb_vecNx16 v;
  IVP_LANX16_IP(v, *stream, from);
  *copy = v;
  return sum + v * v;
}
xb_vecNx48 accumulate(const int16_t *from, xb_vecNx16 *copy, int bias, int count) {
  valign stream = IVP_LA_PP(from);
  xb_vecNx48 sum = bias;
  for (int i = 0; i < count; i++) {
    sum = step(sum, &stream, from, copy + i);
    IVP_LANX16_IP(copy[i + 1], stream, from);
    sum += copy[i + 1] * copy[i + 1];
  }
  return sum;
}

// CHECK-LABEL: @narrow_product(
// CHECK-NEXT: @llvm.q7.IVP_MULNX16(
// CHECK-NEXT: @llvm.q7.IVP_PACKVRNRNX48({{.*}}, i32 8)
// CHECK-NEXT: ret
xb_vecNx16 narrow_product(xb_vecNx16 a, xb_vecNx16 b) { return (a * b) >> 8; }

// CHECK-LABEL: @running_mask(
// CHECK: phi <32 x i1>
// CHECK-NOT: bitcast
// CHECK: ret <32 x i1>
vboolN running_mask(const xb_vecNx16 *from, int count) {
  vboolN any = 0;
  for (int i = 0; i < count; i++)
    any |= from[i] < 0;
  return any;
}

// CHECK-LABEL: @factors(
// CHECK-NEXT: @llvm.q7.IVP_EXTRPRN_2X32(
// CHECK-NEXT: @llvm.q7.IVP_MULQA2N8XR8(
// CHECK-NEXT: ret
xb_vec2Nx24 factors(xb_vec2Nx24 sum, xb_vec2Nx8 a, xb_vecN_2x32v weights) {
  xb_int32pr four = IVP_EXTRPRN_2X32(weights, 2);
  IVP_MULQA2N8XR8(sum, a, a, a, a, four);
  return sum;
}

// CHECK-LABEL: @member(
// CHECK: load <32 x i16>, {{.*}} align 64
// CHECK: load <32 x i16>, {{.*}} align 2
struct Planes {
  int16_t first[64], second[64];
};
extern int16_t unaligned[32];
xb_vecNx16 member(const struct Planes *planes, int i) {
  return ((const xb_vecNx16 *)planes->second)[i] + *(const xb_vecNx16 *)unaligned;
}

// Loops over arrays of accumulators, and over immediates, are unrolled even for size.
// CHECK-LABEL: @arrays(
// CHECK-COUNT-4: @llvm.q7.IVP_MULA2NX8(
// OS-LABEL: @arrays(
// OS-NOT: alloca
// OS-COUNT-4: @llvm.q7.IVP_MULA2NX8(
// Four accumulators fit: their first value is not kept in a fifth, which a spill would read back.
// ASM-LABEL: arrays:
// ASM-NOT: ivp_pack{{l|vrnr}}
// ASM: .size arrays
#ifdef __OPTIMIZE__
void arrays(xb_vec2Nx8 *to, const xb_vec2Nx8 *from, int bias, int count) {
  xb_vec2Nx24 sums[4];
  for (int row = 0; row < 4; row++)
    sums[row] = bias;
  for (int i = 0; i < count; i++)
    for (int row = 0; row < 4; row++)
      sums[row] += from[i] * IVP_REP2NX8(from[count], row);
  for (int row = 0; row < 4; row++)
    to[row] = IVP_PACKVR2NX24(sums[row], 7);
}
#endif

// The loop needs no test for being empty.
// CHECK-LABEL: @counted(
// CHECK-NOT: br i1
// CHECK: phi
void counted(xb_vecNx16 *to, int count) {
#pragma loop_count min = 1
  for (int i = 0; i < count; i++)
    to[i] = IVP_NSANX16(to[i]);
}

// CHECK-DAG: declare {{.*}} @llvm.q7.IVP_LA2NX8_IP(<32 x bfloat>, ptr captures(none)) [[LOAD:#[0-9]+]]
// CHECK-DAG: declare {{.*}} @llvm.q7.IVP_EXTRPRN_2X32(<16 x i32>, i32 immarg) [[PURE:#[0-9]+]]
// CHECK-DAG: attributes [[LOAD]] = { {{.*}}memory(argmem: read) }
// CHECK-DAG: attributes [[PURE]] = { {{.*}}speculatable willreturn memory(none) }
