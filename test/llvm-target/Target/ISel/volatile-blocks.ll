; A volatile block operation that becomes a library call is preceded by memw.
; RUN: %llc %s -o - | FileCheck %s
; RUN: %llc -O0 %s -o - | FileCheck %s
; RUN: %llc -mattr=+no-serialize-volatile %s -o - | FileCheck %s --check-prefix=OMIT

; OMIT-NOT: memw

; CHECK-LABEL: copy_volatile:
; CHECK: memw
; CHECK: call8 memcpy
define void @copy_volatile(ptr %to, ptr %from, i32 %size) {
  call void @llvm.memcpy(ptr %to, ptr %from, i32 400, i1 true)
  ret void
}

; CHECK-LABEL: move_volatile:
; CHECK: memw
; CHECK: call8 memmove
define void @move_volatile(ptr %to, ptr %from, i32 %size) {
  call void @llvm.memmove(ptr %to, ptr %from, i32 %size, i1 true)
  ret void
}

; CHECK-LABEL: fill_volatile:
; CHECK: memw
; CHECK: call8 memset
define void @fill_volatile(ptr %to, i8 %byte, i32 %size) {
  call void @llvm.memset(ptr %to, i8 %byte, i32 4000, i1 true)
  ret void
}

; CHECK-LABEL: copy_ordinary:
; CHECK-NOT: memw
; CHECK: call8 memcpy
define void @copy_ordinary(ptr %to, ptr %from, i32 %size) {
  call void @llvm.memcpy(ptr %to, ptr %from, i32 4000, i1 false)
  ret void
}
