; A math call in a loop becomes its kernel; one outside a loop remains.
; RUN: %opt -passes=q7-inline-math-calls -S %s | FileCheck %s

target triple = "xtensa"

; CHECK-LABEL: define float @apply_exp2(
; CHECK: loop:
; CHECK-NOT: @exp2f
; CHECK: @llvm.fma.f32
; CHECK-NOT: @exp2f
; CHECK: %last = call float @exp2f(float %x)
define float @apply_exp2(ptr noalias %values, i32 %count, float %x) {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %index.next, %loop ]
  %address = getelementptr inbounds float, ptr %values, i32 %index
  %value = load float, ptr %address
  %result = call float @exp2f(float %value)
  store float %result, ptr %address
  %index.next = add nuw nsw i32 %index, 1
  %done = icmp eq i32 %index.next, %count
  br i1 %done, label %exit, label %loop
exit:
  %last = call float @exp2f(float %x)
  ret float %last
}

declare float @exp2f(float) memory(none) nounwind willreturn
