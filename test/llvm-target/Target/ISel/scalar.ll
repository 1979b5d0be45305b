; RUN: %llc -mattr=+no-flix < %s | FileCheck %s

; CHECK-LABEL: fields:
; CHECK: extui [[F:a[0-9]+]], a2, 5, 7
; CHECK: addx4 a2, [[F]], a3
define i32 @fields(i32 %a, i32 %b) {
  %shifted = lshr i32 %a, 5
  %field = and i32 %shifted, 127
  %scaled = shl i32 %field, 2
  %r = add i32 %scaled, %b
  ret i32 %r
}

; CHECK-LABEL: saturate:
; CHECK: clamps a2, a2, 15
define i32 @saturate(i32 %a) {
  %low = call i32 @llvm.smax(i32 %a, i32 -32768)
  %r = call i32 @llvm.smin(i32 %low, i32 32767)
  ret i32 %r
}

; CHECK-LABEL: rotate_twice:
; CHECK: ssai 25
; CHECK-NOT: ssai
; CHECK-COUNT-2: src
define i32 @rotate_twice(i32 %a, i32 %b) {
  %x = call i32 @llvm.fshl(i32 %a, i32 %a, i32 7)
  %y = call i32 @llvm.fshl(i32 %b, i32 %b, i32 7)
  %r = mul i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: choose:
; CHECK-NOT: {{^}} b
; CHECK: mov{{ltz|gez}} {{.*}}, a2
define i32 @choose(i32 %a, i32 %b, i32 %c) {
  %negative = icmp slt i32 %a, 0
  %r = select i1 %negative, i32 %b, i32 %c
  ret i32 %r
}

; CHECK-LABEL: constant:
; CHECK: const16 a2, 0x1234
; CHECK-NEXT: const16 a2, 0x5678
define i32 @constant() {
  ret i32 u0x12345678
}

; CHECK-LABEL: short_multiply:
; CHECK: mul16s a2,
define i32 @short_multiply(i16 signext %a, i16 signext %b) {
  %x = sext i16 %a to i32
  %y = sext i16 %b to i32
  %r = mul i32 %x, %y
  ret i32 %r
}

; The pair skips a11, and the argument that no longer fits goes whole to the stack.
; CHECK-LABEL: arguments:
; CHECK: entry a1, 48
; CHECK-DAG: movi.n a10, 1
; CHECK-DAG: movi.n a12, 2
; CHECK-DAG: movi.n a13, 0
; CHECK-DAG: movi.n a14, 3
; CHECK-DAG: s32i.n {{.*}}, a1, 0
; CHECK-DAG: s32i.n {{.*}}, a1, 4
; CHECK: call8 callee
; CHECK-NEXT: mov.n a2, a10
; CHECK-NEXT: retw.n
declare i32 @callee(i32, i64, i32, i64)
define i32 @arguments() {
  %r = call i32 @callee(i32 1, i64 2, i32 3, i64 4)
  ret i32 %r
}

; CHECK-LABEL: vector_slot:
; CHECK: entry a1, 128
; CHECK: movi [[MASK:a[0-9]+]], -64
; CHECK: and [[LOW:a[0-9]+]], a1, [[MASK]]
; CHECK: movsp a1, [[LOW]]
declare void @fill(ptr)
define void @vector_slot() {
  %slot = alloca <32 x i16>, align 64
  call void @fill(ptr %slot)
  ret void
}

; CHECK-LABEL: any_bit:
; CHECK: bbc a2, a3
define void @any_bit(i32 %word, i32 %n, ptr %p) {
  %bit = shl i32 1, %n
  %masked = and i32 %bit, %word
  %clear = icmp eq i32 %masked, 0
  br i1 %clear, label %done, label %set
set:
  call void @fill(ptr %p)
  br label %done
done:
  ret void
}

; CHECK-LABEL: below:
; CHECK: addi [[BASE:a[0-9]+]], a2, -64
; CHECK-DAG: l32i.n {{a[0-9]+}}, [[BASE]], 60
; CHECK-DAG: l32i.n {{a[0-9]+}}, [[BASE]], 56
define i32 @below(ptr %p) {
  %last = getelementptr i32, ptr %p, i32 -1
  %before = getelementptr i32, ptr %p, i32 -2
  %a = load i32, ptr %last
  %b = load i32, ptr %before
  %r = add i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: trailing_zeros:
; CHECK: neg
; CHECK-NOT: xor
; CHECK: nsau
define i32 @trailing_zeros(i32 %a) {
  %r = call i32 @llvm.cttz(i32 %a, i1 true)
  ret i32 %r
}

; CHECK-LABEL: wide_masks:
; CHECK-DAG: slli [[UP:a[0-9]+]], a2, 12
; CHECK-DAG: srli {{a[0-9]+}}, [[UP]], 12
; CHECK-DAG: srai [[DOWN:a[0-9]+]], a3, 16
; CHECK-DAG: slli {{a[0-9]+}}, [[DOWN]], 16
define i32 @wide_masks(i32 %a, i32 %b) optsize {
  %low = and i32 %a, 1048575
  %high = and i32 %b, -65536
  %r = sub i32 %low, %high
  ret i32 %r
}

; CHECK-LABEL: eighth:
; CHECK-NOT: quos
; CHECK: retw
define i32 @eighth(i32 %a) optsize {
  %r = sdiv i32 %a, 8
  ret i32 %r
}
