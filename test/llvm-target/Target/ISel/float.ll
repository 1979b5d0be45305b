; RUN: %llc -mattr=+no-bundles < %s | FileCheck %s

; CHECK-LABEL: accumulate:
; CHECK: ivp_lsn_2x32_i [[X:v[0-9]+]], a2, 12
; CHECK: madd.s [[X]], v0, v1
; CHECK: ivp_ssn_2x32_i [[X]], a2, 12
define void @accumulate(ptr %p, float %a, float %b) {
  %at = getelementptr float, ptr %p, i32 3
  %old = load float, ptr %at
  %new = call float @llvm.fmuladd(float %a, float %b, float %old)
  store float %new, ptr %at
  ret void
}

; The condition never leaves the mask registers.
; CHECK-LABEL: choose:
; CHECK-NOT: movab1
; CHECK: ole.s [[P:vb[0-9]+]], v1, v0
; CHECK-NEXT: ivp_ext0ib [[Q:vb[0-9]+]], [[P]]
; CHECK-NEXT: ivp_mov2nx8t v0, v2, v3, [[Q]]
define float @choose(float %a, float %b, float %x, float %y) {
  %c = fcmp oge float %a, %b
  %r = select i1 %c, float %x, float %y
  ret float %r
}

; Either zero, or a NaN, picks the second operand.
; CHECK-LABEL: smaller:
; CHECK: min.h v0, v1, v0
define half @smaller(half %a, half %b) {
  %c = fcmp ogt half %a, %b
  %r = select i1 %c, half %b, half %a
  ret half %r
}

; CHECK-LABEL: choose_on_both:
; CHECK-NOT: movab1
; CHECK: ivp_andb
; CHECK-NOT: movab1
; CHECK: retw
define float @choose_on_both(float %a, float %b, float %x, float %y) {
  %c = fcmp olt float %a, %b
  %d = fcmp une float %x, %y
  %both = and i1 %c, %d
  %r = select i1 %both, float %x, float %y
  ret float %r
}

; CHECK-LABEL: convert_in_memory:
; CHECK: ivp_lsn_2x32_i
; CHECK-NEXT: float.s
; CHECK-NEXT: mul.s
; CHECK-NEXT: utrunc.s
; CHECK-NEXT: ivp_ssn_2x32_i
define void @convert_in_memory(ptr %p, float %scale) {
  %i = load i32, ptr %p
  %f = sitofp i32 %i to float
  %scaled = fmul float %f, %scale
  %r = fptoui float %scaled to i32
  store i32 %r, ptr %p
  ret void
}

; CHECK-LABEL: root_of_quotient:
; CHECK-NOT: call
; CHECK: div0.s
; CHECK: divn.s
; CHECK: sqrt0.s
; CHECK: divn.s
; CHECK-NOT: call
; CHECK: retw
define float @root_of_quotient(float %a, float %b) {
  %q = fdiv float %a, %b
  %r = call float @llvm.sqrt(float %q)
  ret float %r
}

; CHECK-LABEL: library:
; CHECK: call8 __extendsfdf2
; CHECK: call8 __muldf3
; CHECK: call8 __truncdfsf2
; CHECK: call8 fmodf
define float @library(float %a, double %b) {
  %wide = fpext float %a to double
  %product = fmul double %wide, %b
  %narrow = fptrunc double %product to float
  %r = frem float %narrow, %a
  ret float %r
}

; CHECK-LABEL: lanes:
; CHECK: ivp_floatn_2x32
; CHECK: ivp_mulsn_2xf32
; CHECK: ivp_minn_2xf32
define <16 x float> @lanes(<16 x i32> %i, <16 x float> %a, <16 x float> %b) {
  %f = sitofp <16 x i32> %i to <16 x float>
  %n = fneg <16 x float> %f
  %s = call <16 x float> @llvm.fma(<16 x float> %n, <16 x float> %a, <16 x float> %b)
  %c = fcmp olt <16 x float> %s, %a
  %r = select <16 x i1> %c, <16 x float> %s, <16 x float> %a
  ret <16 x float> %r
}

; CHECK-LABEL: fixed_point:
; CHECK: ivp_lsn_2x16s_i
; CHECK-NEXT: float.s {{.*}}, 15
; CHECK-NEXT: add.s
; CHECK-NEXT: trunc.s {{.*}}, 8
; CHECK-NEXT: ivp_ssnx16_i
define void @fixed_point(ptr %p, float %bias) {
  %i = load i16, ptr %p
  %f = sitofp i16 %i to float
  %unit = fmul float %f, 0x3F00000000000000
  %sum = fadd float %unit, %bias
  %scaled = fmul float %sum, 256.0
  %r = fptosi float %scaled to i16
  store i16 %r, ptr %p
  ret void
}

; CHECK-LABEL: fast_math:
; CHECK-NOT: divn
; CHECK: ivp_rsqrt0n_2xf32
; CHECK-NOT: divn
; CHECK: ivp_recip0n_2xf32
; CHECK-NOT: divn
; CHECK: retw
define <16 x float> @fast_math(<16 x float> %a, <16 x float> %b) {
  %root = call fast <16 x float> @llvm.sqrt(<16 x float> %b)
  %q = fdiv fast <16 x float> %a, %root
  %sum = fadd <16 x float> %q, %a
  %r = fdiv fast <16 x float> %b, %sum
  ret <16 x float> %r
}
