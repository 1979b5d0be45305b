; A noalias scope replaces a run-time check only if it is declared outside the loop. Ignoring a local
; scope must not turn the other scopes of its domain into a proof.
; RUN: %opt -codegen-opt-level=2 -passes=q7-versioning -S %s | FileCheck %s

target triple = "xtensa"

; CHECK-LABEL: @outer_scope(
; CHECK-NOT: loop.clone:
define void @outer_scope(ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %source = getelementptr inbounds i32, ptr %b, i32 %i
  %value = load i32, ptr %source, !alias.scope !3
  %destination = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 %value, ptr %destination, !noalias !3
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @local_scope(
; CHECK: loop.clone:
define void @local_scope(ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !3)
  %source = getelementptr inbounds i32, ptr %b, i32 %i
  %value = load i32, ptr %source, !alias.scope !3
  %destination = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 %value, ptr %destination, !noalias !3
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @unrelated_local_scope(
; CHECK-NOT: loop.clone:
define void @unrelated_local_scope(ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !4)
  %source = getelementptr inbounds i32, ptr %b, i32 %i
  %value = load i32, ptr %source, !alias.scope !3
  %destination = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 %value, ptr %destination, !noalias !3
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @partly_local_domain(
; CHECK: loop.clone:
define void @partly_local_domain(ptr %a, ptr %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !4)
  %source = getelementptr inbounds i32, ptr %b, i32 %i
  %value = load i32, ptr %source, !alias.scope !5
  %destination = getelementptr inbounds i32, ptr %a, i32 %i
  store i32 %value, ptr %destination, !noalias !3
  %i.next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %i.next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
!5 = !{!1, !2}
