; RUN: %llc -mattr=+no-bundles < %s | FileCheck %s

; CHECK-LABEL: greater:
; CHECK: ivp_ltunx16 vb0, v1, v0
define <32 x i1> @greater(<32 x i16> %a, <32 x i16> %b) {
  %r = icmp ugt <32 x i16> %a, %b
  ret <32 x i1> %r
}

; CHECK-LABEL: logic:
; CHECK: ivp_andnotb [[T:vb[0-9]+]], vb0, vb1
; CHECK-NEXT: ivp_ornotb vb0, [[T]], vb2
define <16 x i1> @logic(<16 x i1> %a, <16 x i1> %b, <16 x i1> %c) {
  %not_b = xor <16 x i1> %b, splat (i1 true)
  %not_c = xor <16 x i1> %c, splat (i1 true)
  %t = and <16 x i1> %a, %not_b
  %r = or <16 x i1> %t, %not_c
  ret <16 x i1> %r
}

; CHECK-LABEL: one_bit:
; CHECK: ivp_movba1 [[B:vb[0-9]+]], a2
; CHECK: ivp_andnotb1 [[R:vb[0-9]+]], [[B]], vb0
; CHECK: ivp_movab1 {{a[0-9]+}}, [[R]]
define i1 @one_bit(i1 %a, <1 x i1> %b) {
  %flag = bitcast i1 %a to <1 x i1>
  %not_b = xor <1 x i1> %b, splat (i1 true)
  %both = and <1 x i1> %flag, %not_b
  %r = bitcast <1 x i1> %both to i1
  ret i1 %r
}

; CHECK-LABEL: predicated:
; CHECK: ivp_addsnx16t v0, v1, v2, vb0
define <32 x i16> @predicated(<32 x i16> %old, <32 x i16> %a, <32 x i16> %b, <32 x i1> %p) {
  %sum = call <32 x i16> @llvm.sadd.sat(<32 x i16> %a, <32 x i16> %b)
  %r = select <32 x i1> %p, <32 x i16> %sum, <32 x i16> %old
  ret <32 x i16> %r
}

; CHECK-LABEL: predicated_on_false:
; CHECK: ivp_notb [[P:vb[0-9]+]], vb0
; CHECK-NEXT: ivp_sub2nx8t v0, v1, v2, [[P]]
define <64 x i8> @predicated_on_false(<64 x i8> %old, <64 x i8> %a, <64 x i8> %b, <64 x i1> %p) {
  %d = sub <64 x i8> %a, %b
  %r = select <64 x i1> %p, <64 x i8> %old, <64 x i8> %d
  ret <64 x i8> %r
}

; This is how the optimizer spells a predicated sum.
; CHECK-LABEL: add_or_zero:
; CHECK: ivp_addn_2x32t v0, {{v[01], v[01]}}, vb0
define <16 x i32> @add_or_zero(<16 x i32> %a, <16 x i32> %b, <16 x i1> %p) {
  %addend = select <16 x i1> %p, <16 x i32> %b, <16 x i32> zeroinitializer
  %r = add <16 x i32> %a, %addend
  ret <16 x i32> %r
}

; CHECK-LABEL: maximum_and_flag:
; CHECK: ivp_bmaxnx16 vb0, v0, v1, v0
; CHECK-NEXT: retw
define { <32 x i16>, <32 x i1> } @maximum_and_flag(<32 x i16> %a, <32 x i16> %b) {
  %m = call <32 x i16> @llvm.smax(<32 x i16> %a, <32 x i16> %b)
  %c = icmp slt <32 x i16> %a, %b
  %first = insertvalue { <32 x i16>, <32 x i1> } poison, <32 x i16> %m, 0
  %r = insertvalue { <32 x i16>, <32 x i1> } %first, <32 x i1> %c, 1
  ret { <32 x i16>, <32 x i1> } %r
}

; The flag is clear on a tie, so it cannot stand for this compare.
; CHECK-LABEL: maximum_and_other_flag:
; CHECK-NOT: bmax
; CHECK: retw
define <32 x i16> @maximum_and_other_flag(<32 x i16> %a, <32 x i16> %b, ptr %p) {
  %m = call <32 x i16> @llvm.smax(<32 x i16> %a, <32 x i16> %b)
  %c = icmp sge <32 x i16> %a, %b
  store <32 x i1> %c, ptr %p
  ret <32 x i16> %m
}

; CHECK-LABEL: magnitude_and_sign:
; CHECK: ivp_babs2nx8 [[P:vb[0-9]+]], v0, v0
; CHECK-NEXT: ivp_sb2n_i [[P]], a2, 0
define <64 x i8> @magnitude_and_sign(<64 x i8> %a, ptr %p) {
  %m = call <64 x i8> @llvm.abs(<64 x i8> %a, i1 false)
  %c = icmp slt <64 x i8> %a, zeroinitializer
  store <64 x i1> %c, ptr %p
  ret <64 x i8> %m
}

; CHECK-LABEL: between_masks:
; CHECK: ivp_movba1
; CHECK: ivp_ext0ib [[P:vb[0-9]+]], {{vb[0-9]+}}, 64
; CHECK-DAG: ivp_andb {{vb[0-9]+}}, {{vb0, }}[[P]]
; CHECK-DAG: ivp_andnotb {{vb[0-9]+}}, vb1, [[P]]
; CHECK: ivp_orb vb0
define <32 x i1> @between_masks(i1 %c, <32 x i1> %a, <32 x i1> %b) {
  %r = select i1 %c, <32 x i1> %a, <32 x i1> %b
  ret <32 x i1> %r
}

; CHECK-LABEL: join:
; CHECK: ivp_joinb vb0, vb1, vb0
define <32 x i1> @join(<16 x i1> %low, <16 x i1> %high) {
  %r = shufflevector <16 x i1> %low, <16 x i1> %high, <32 x i32> <
      i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7,
      i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15,
      i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23,
      i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  ret <32 x i1> %r
}

; CHECK-LABEL: third_quarter:
; CHECK: ivp_extractbh
; CHECK-NEXT: ivp_extractbl
define <16 x i1> @third_quarter(<64 x i1> %a) {
  %r = call <16 x i1> @llvm.vector.extract(<64 x i1> %a, i64 32)
  ret <16 x i1> %r
}

; CHECK-LABEL: any:
; CHECK: ivp_rorb2n
; CHECK-NEXT: ivp_movab1
define i1 @any(<64 x i1> %a) {
  %bits = bitcast <64 x i1> %a to i64
  %r = icmp ne i64 %bits, 0
  ret i1 %r
}
