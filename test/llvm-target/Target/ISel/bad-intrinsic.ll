; RUN: not %llc < %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: error: {{.*}} ivp_sllinx16 needs argument 2 to be a constant from 0 to 15
; CHECK: error: {{.*}} ivp_andb needs argument 1 to be of file vbool
declare <32 x i16> @llvm.q7.IVP_SLLINX16(<32 x i16>, i32)
declare <64 x i1> @llvm.q7.IVP_ANDB(i32, <64 x i1>)

define <32 x i16> @range(<32 x i16> %a) {
  %r = call <32 x i16> @llvm.q7.IVP_SLLINX16(<32 x i16> %a, i32 16)
  ret <32 x i16> %r
}

define <64 x i1> @file(i32 %a, <64 x i1> %b) {
  %r = call <64 x i1> @llvm.q7.IVP_ANDB(i32 %a, <64 x i1> %b)
  ret <64 x i1> %r
}
