; RUN: %llc -mattr=+no-bundles < %s | FileCheck %s

; CHECK-LABEL: aligned:
; CHECK: ivp_lv2nx8_i [[X:v[0-9]+]], a2, 128
; CHECK-NEXT: ivp_sv2nx8_i [[X]], a3, 0
define void @aligned(ptr %from, ptr %to) {
  %at = getelementptr <16 x float>, ptr %from, i32 2
  %x = load <16 x float>, ptr %at, align 64
  store <16 x float> %x, ptr %to, align 64
  ret void
}

; CHECK-LABEL: misaligned:
; CHECK: ivp_la_pp
; CHECK: ivp_la2nx8_ip
; CHECK: ivp_sa2nx8_ip
; CHECK: ivp_sapos_fp
define void @misaligned(ptr %from, ptr %to) {
  %x = load <32 x i16>, ptr %from, align 32
  store <32 x i16> %x, ptr %to, align 2
  ret void
}

; CHECK-LABEL: half_width:
; CHECK: ivp_lvnx8u_i
; CHECK-NEXT: ivp_subnx16
; CHECK-NEXT: ivp_svnx8s_i
define void @half_width(ptr %p, <32 x i16> %bias) {
  %bytes = load <32 x i8>, ptr %p, align 32
  %wide = zext <32 x i8> %bytes to <32 x i16>
  %d = sub <32 x i16> %wide, %bias
  %low = call <32 x i16> @llvm.smax(<32 x i16> %d, <32 x i16> splat (i16 -128))
  %clamped = call <32 x i16> @llvm.smin(<32 x i16> %low, <32 x i16> splat (i16 127))
  %r = trunc <32 x i16> %clamped to <32 x i8>
  store <32 x i8> %r, ptr %p, align 32
  ret void
}

; CHECK-LABEL: half_width_misaligned:
; CHECK: ivp_lan_2x16s_ip
; CHECK: ivp_srain_2x32
; CHECK: ivp_san_2x16u_ip
define void @half_width_misaligned(ptr %p, <16 x i32> %bias) {
  %x = load <16 x i16>, ptr %p, align 2
  %wide = sext <16 x i16> %x to <16 x i32>
  %sum = add <16 x i32> %wide, %bias
  %scaled = ashr <16 x i32> %sum, splat (i32 20)
  %r = trunc <16 x i32> %scaled to <16 x i16>
  store <16 x i16> %r, ptr %p, align 2
  ret void
}

; CHECK-LABEL: short:
; CHECK: ivp_lsn_8x128_i
; CHECK: ivp_negnx16
; CHECK: ivp_sav2nx8_xp
define void @short(ptr %from, ptr %to) {
  %x = load <8 x i16>, ptr %from, align 16
  %r = sub <8 x i16> zeroinitializer, %x
  store <8 x i16> %r, ptr %to, align 8
  ret void
}

; CHECK-LABEL: mask:
; CHECK: ivp_lbn_2_i [[P:vb[0-9]+]], a2, 0
; CHECK-NEXT: ivp_sv2nx8t_i v0, a3, 0, [[P]]
define void @mask(ptr %bits, ptr %to, <16 x i32> %x) {
  %p = load <16 x i1>, ptr %bits, align 2
  call void @llvm.masked.store(<16 x i32> %x, ptr align 64 %to, <16 x i1> %p)
  ret void
}

; CHECK-LABEL: tail:
; CHECK: ivp_lav2nx8_xp
; CHECK: ivp_sav2nx8_xp
define void @tail(ptr %from, ptr %to, i32 %n) {
  %p = call <32 x i1> @llvm.get.active.lane.mask(i32 0, i32 %n)
  %x = call <32 x i16> @llvm.masked.load(ptr align 2 %from, <32 x i1> %p, <32 x i16> poison)
  call void @llvm.masked.store(<32 x i16> %x, ptr align 2 %to, <32 x i1> %p)
  ret void
}

; CHECK-LABEL: copy:
; CHECK: ivp_lv2nx8_i
; CHECK: ivp_sv2nx8_i
define void @copy(ptr align 64 %to, ptr align 64 %from) {
  call void @llvm.memcpy(ptr align 64 %to, ptr align 64 %from, i32 64, i1 false)
  ret void
}

; CHECK-LABEL: move_misaligned:
; CHECK: ivp_la_pp
; CHECK: ivp_la2nx8_ip
; CHECK: ivp_lav2nx8_xp
; CHECK: ivp_sa2nx8_ip
; CHECK: ivp_sav2nx8_xp
; CHECK: ivp_sapos_fp
define void @move_misaligned(ptr %to, ptr %from) {
  call void @llvm.memmove(ptr %to, ptr %from, i32 99, i1 false)
  ret void
}

; CHECK-LABEL: copy_without_bundles:
; CHECK-NOT: ivp
; CHECK: retw
define void @copy_without_bundles(ptr %to, ptr %from) "target-features"="+no-flix" {
  call void @llvm.memcpy(ptr align 64 %to, ptr align 64 %from, i32 32, i1 false)
  call void @llvm.memset(ptr align 64 %from, i8 0, i32 32, i1 false)
  ret void
}
