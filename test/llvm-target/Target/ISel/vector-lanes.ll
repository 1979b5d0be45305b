; RUN: %llc -mattr=+no-bundles < %s | FileCheck %s

; CHECK-LABEL: small_splat:
; CHECK: ivp_movvint16 v0, -3
define <32 x i16> @small_splat() {
  ret <32 x i16> splat (i16 -3)
}

; A period of two lanes is no splat of either.
; CHECK-LABEL: repeating:
; CHECK: movi [[A:a[0-9]+]], 513
; CHECK-NEXT: ivp_movva16 v0, [[A]]
define <64 x i8> @repeating() {
  ret <64 x i8> bitcast (<32 x i16> splat (i16 513) to <64 x i8>)
}

; CHECK-LABEL: long_period:
; CHECK: ivp_lv2nx8_i v0
define <16 x i32> @long_period() {
  ret <16 x i32> <i32 1, i32 2, i32 1, i32 2, i32 1, i32 2, i32 1, i32 2,
                  i32 1, i32 2, i32 1, i32 2, i32 1, i32 2, i32 1, i32 2>
}

; CHECK-LABEL: splat_from_memory:
; CHECK: ivp_lsrnx16_i v0, a2, 6
define <32 x i16> @splat_from_memory(ptr %p) {
  %at = getelementptr i16, ptr %p, i32 3
  %x = load i16, ptr %at
  %first = insertelement <32 x i16> poison, i16 %x, i32 0
  %r = shufflevector <32 x i16> %first, <32 x i16> poison, <32 x i32> zeroinitializer
  ret <32 x i16> %r
}

; CHECK-LABEL: splat_from_lane:
; CHECK: ivp_rep2nx8 v0, v0, 41
define <64 x i8> @splat_from_lane(<64 x i8> %a) {
  %r = shufflevector <64 x i8> %a, <64 x i8> poison, <64 x i32> splat (i32 41)
  ret <64 x i8> %r
}

; CHECK-LABEL: any_lane:
; CHECK: ivp_shflnx16
; CHECK-NEXT: ivp_movav16 a2
define i16 @any_lane(<32 x i16> %a, i32 %i) {
  %r = extractelement <32 x i16> %a, i32 %i
  ret i16 %r
}

; The control vector is loaded once.
; CHECK-LABEL: shuffle_in_loop:
; CHECK: ivp_lv2nx8_i [[CONTROL:v[0-9]+]]
; CHECK: .LBB
; CHECK-NOT: ivp_lv2nx8
; CHECK: ivp_seln_2x32 {{.*}}, [[CONTROL]]
define <16 x i32> @shuffle_in_loop(<16 x i32> %start, <16 x i32> %b, i32 %n) {
entry:
  br label %loop
loop:
  %a = phi <16 x i32> [ %start, %entry ], [ %r, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = shufflevector <16 x i32> %a, <16 x i32> %b,
      <16 x i32> <i32 0, i32 16, i32 1, i32 17, i32 2, i32 18, i32 3, i32 19,
                  i32 4, i32 20, i32 5, i32 21, i32 6, i32 22, i32 7, i32 23>
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret <16 x i32> %r
}

; CHECK-LABEL: widen:
; CHECK-DAG: ivp_unpksnx16_l
; CHECK-DAG: ivp_unpksnx16_h
define void @widen(<32 x i16> %a, ptr %p) {
  %r = sext <32 x i16> %a to <32 x i32>
  store <32 x i32> %r, ptr %p
  ret void
}

; CHECK-LABEL: narrow:
; CHECK: ivp_sel2nx8 v0, v1, v0
; CHECK-NEXT: retw
define <64 x i8> @narrow(<64 x i16> %a) {
  %r = trunc <64 x i16> %a to <64 x i8>
  ret <64 x i8> %r
}

; CHECK-LABEL: deinterleave:
; CHECK: ivp_dselnx16
; CHECK-NEXT: ivp_subn_2x32
define <16 x i32> @deinterleave(<16 x i32> %a, <16 x i32> %b) {
  %even = shufflevector <16 x i32> %a, <16 x i32> %b,
      <16 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14,
                  i32 16, i32 18, i32 20, i32 22, i32 24, i32 26, i32 28, i32 30>
  %odd = shufflevector <16 x i32> %a, <16 x i32> %b,
      <16 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15,
                  i32 17, i32 19, i32 21, i32 23, i32 25, i32 27, i32 29, i32 31>
  %r = sub <16 x i32> %even, %odd
  ret <16 x i32> %r
}
