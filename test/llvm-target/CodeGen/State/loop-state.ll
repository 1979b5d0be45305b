; RUN: %llc %s -o - | FileCheck %s

declare void @llvm.q7.ISYNC()
declare void @llvm.q7.RSYNC()

; CHECK-LABEL: repeat_rsync:
; CHECK: {{loop(.w15)? a}}
define void @repeat_rsync(i32 %count) {
entry:
  br label %body
body:
  %remaining = phi i32 [ %count, %entry ], [ %next, %body ]
  call void @llvm.q7.RSYNC()
  %next = add i32 %remaining, -1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %body
exit:
  ret void
}

; isync must not be the last instruction of a hardware loop.
; CHECK-LABEL: repeat_isync:
; CHECK-NOT: {{loop(.w15)? a}}
; CHECK: bnez
define void @repeat_isync(i32 %count) {
entry:
  br label %body
body:
  %remaining = phi i32 [ %count, %entry ], [ %next, %body ]
  call void @llvm.q7.ISYNC()
  %next = add i32 %remaining, -1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %body
exit:
  ret void
}
