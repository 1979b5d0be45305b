; Machine passes must not merge, hoist or sink floating-point operations across an access to FCR or
; FSR. The operations are in separate blocks, so that selection keeps them apart.
; RUN: %llc %s -o - | FileCheck %s

declare void @llvm.q7.WUR_FCR(i32)

; CHECK-LABEL: keep_both_sums:
; CHECK: add{{.*}} v
; CHECK: wur.fcr
; CHECK: add{{.*}} v
define void @keep_both_sums(<16 x float> %a, <16 x float> %b, ptr %output, i1 %condition) {
  %first = fadd <16 x float> %a, %b
  store <16 x float> %first, ptr %output
  call void @llvm.q7.WUR_FCR(i32 1)
  br i1 %condition, label %again, label %exit
again:
  %second = fadd <16 x float> %a, %b
  store <16 x float> %second, ptr %output
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: keep_sum_in_loop:
; CHECK: {{loop(.w15)? a}}
; CHECK: add{{.*}} v
define void @keep_sum_in_loop(<16 x float> %a, <16 x float> %b, ptr %output) {
entry:
  br label %loop
loop:
  %mode = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.q7.WUR_FCR(i32 %mode)
  %sum = fadd <16 x float> %a, %b
  %address = getelementptr <16 x float>, ptr %output, i32 %mode
  store <16 x float> %sum, ptr %address
  %next = add i32 %mode, 1
  %done = icmp eq i32 %next, 4
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
