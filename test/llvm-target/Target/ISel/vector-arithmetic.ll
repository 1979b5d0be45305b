; RUN: %llc -mattr=+no-bundles < %s | FileCheck %s

; CHECK-LABEL: shifts:
; CHECK: ivp_sllnx16
; CHECK-NEXT: ivp_srainx16 {{.*}}, 3
; CHECK-NEXT: ivp_srlnx16
; CHECK-NEXT: ivp_nsaunx16
define <32 x i16> @shifts(<32 x i16> %a, <32 x i16> %n) {
  %b = shl <32 x i16> %a, %n
  %c = ashr <32 x i16> %b, splat (i16 3)
  %d = lshr <32 x i16> %c, %n
  %r = call <32 x i16> @llvm.ctlz(<32 x i16> %d, i1 false)
  ret <32 x i16> %r
}

; CHECK-LABEL: rotate_bytes_left:
; CHECK: ivp_rotri2nx8 v0, v0, 5
; CHECK-NEXT: ivp_popc2nx8
define <64 x i8> @rotate_bytes_left(<64 x i8> %a, ptr %p) {
  %r = call <64 x i8> @llvm.fshl(<64 x i8> %a, <64 x i8> %a, <64 x i8> splat (i8 3))
  %ones = call <64 x i8> @llvm.ctpop(<64 x i8> %r)
  store <64 x i8> %ones, ptr %p
  ret <64 x i8> %r
}

; CHECK-LABEL: rotate_left_by_lane:
; CHECK: ivp_negn_2x32
; CHECK-NEXT: ivp_rotrn_2x32
define <16 x i32> @rotate_left_by_lane(<16 x i32> %a, <16 x i32> %n) {
  %r = call <16 x i32> @llvm.fshl(<16 x i32> %a, <16 x i32> %a, <16 x i32> %n)
  ret <16 x i32> %r
}

; CHECK-LABEL: divide_by_constant:
; CHECK: ivp_muluunx16
; CHECK-NEXT: ivp_packmnx48
define <32 x i16> @divide_by_constant(<32 x i16> %a) {
  %r = udiv <32 x i16> %a, splat (i16 9)
  ret <32 x i16> %r
}

; CHECK-LABEL: divide_by_lane:
; CHECK-NOT: quos
; CHECK-COUNT-2: ivp_divnx16u_4stepn
; CHECK-NOT: quos
; CHECK: retw
define <32 x i16> @divide_by_lane(<32 x i16> %a, <32 x i16> %b) {
  %r = sdiv <32 x i16> %a, %b
  ret <32 x i16> %r
}

; CHECK-LABEL: sum_of_bytes:
; CHECK: ivp_raddu2nx8
; CHECK-NEXT: ivp_movav
define i32 @sum_of_bytes(<64 x i8> %a) {
  %wide = zext <64 x i8> %a to <64 x i32>
  %r = call i32 @llvm.vector.reduce.add(<64 x i32> %wide)
  ret i32 %r
}

; CHECK-LABEL: store_minimum:
; CHECK: ivp_rminunx16 [[R:v[0-9]+]], v0
; CHECK-NEXT: ivp_ssnx16_i [[R]], a2, 0
define void @store_minimum(<32 x i16> %a, ptr %p) {
  %r = call i16 @llvm.vector.reduce.umin(<32 x i16> %a)
  store i16 %r, ptr %p
  ret void
}

; CHECK-LABEL: fraction:
; CHECK: ivp_mulusnx16 [[W:wv[0-9]]], v1, v0
; CHECK: ivp_packvrnrnx48 v0, [[W]]
define <32 x i16> @fraction(<32 x i16> %a, <32 x i16> %b) {
  %x = sext <32 x i16> %a to <32 x i32>
  %y = zext <32 x i16> %b to <32 x i32>
  %product = mul <32 x i32> %x, %y
  %scaled = ashr <32 x i32> %product, splat (i32 15)
  %r = trunc <32 x i32> %scaled to <32 x i16>
  ret <32 x i16> %r
}
