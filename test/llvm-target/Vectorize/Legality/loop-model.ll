; The models that legality analysis builds, and the sums of products that lowering forms from them.
; RUN: %opt -passes=q7-vectorize -q7-print-loop-model -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes=q7-vectorize -q7-print-sum-of-products -disable-output %s 2>&1 | FileCheck %s --check-prefix=SUM

target triple = "xtensa"

; out[i] = in[2 * i] + in[2 * i + 1]
; CHECK-LABEL: Loop model of %loop in 'interleaved':
; CHECK-NEXT:   trip count: 1024, at most 1024
; CHECK-NEXT:   load.0: start %in, step 2, size 1
; CHECK-NEXT:   load.1: start (1 + %in)<nuw>, step 2, size 1
; CHECK-NEXT:   store.0: start %out, step 2, size 2, value [[E5:e[0-9]+]]
; CHECK-NEXT:   group.0: stride 1, span 1, members store.0
; CHECK-NEXT:   group.1: stride 2, span 2, members load.0 load.1
; CHECK-NEXT:   expressions:
; CHECK-NEXT:     [[E2:e[0-9]+]] = load.0 : u8
; CHECK-NEXT:     [[E4:e[0-9]+]] = load.1 : i8
; CHECK-NEXT:     [[E5]] = add [[E2]], [[E4]] : [-128, 382]
; SUM: e{{[0-9]+}} = e{{[0-9]+}} * 1 + e{{[0-9]+}} * 1 : [-128, 382], 8-bit lanes{{$}}
define void @interleaved(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %even.address = getelementptr inbounds [2 x i8], ptr %in, i32 %i, i32 0
  %odd.address = getelementptr inbounds [2 x i8], ptr %in, i32 %i, i32 1
  %even = load i8, ptr %even.address
  %odd = load i8, ptr %odd.address
  %even.wide = zext i8 %even to i16
  %odd.wide = sext i8 %odd to i16
  %sum = add i16 %even.wide, %odd.wide
  %out.address = getelementptr inbounds i16, ptr %out, i32 %i
  store i16 %sum, ptr %out.address
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; if (in[i] > limit) out[i] = in[i], where the arrays may overlap
; CHECK-LABEL: Loop model of %loop in 'masked_store':
; CHECK-NEXT:   trip count: 1024, at most 1024
; CHECK-NEXT:   load.0: start %in, step 2, size 2
; CHECK-NEXT:   store.0: start %out, step 2, size 2, value [[E2:e[0-9]+]], mask [[E6:e[0-9]+]]
; CHECK-NEXT:   group.0: stride 1, span 1, masked, members store.0
; CHECK-NEXT:   group.1: stride 1, span 1, members load.0
; CHECK-NEXT:   overlap check: (-1 + (-1 * (ptrtoint ptr %in to i32)) + (ptrtoint ptr %out to i32)) >=u 2047
; CHECK-NEXT:   expressions:
; CHECK-NEXT:     [[E2]] = load.0 : u16
; CHECK-NEXT:     [[E4:e[0-9]+]] = uniform %limit : i16
; CHECK-NEXT:     [[E5:e[0-9]+]] = load.0 : i16
; CHECK-NEXT:     [[E6]] = less [[E4]], [[E5]] : mask
define void @masked_store(ptr %out, ptr %in, i16 %limit) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %in.address = getelementptr inbounds i16, ptr %in, i32 %i
  %x = load i16, ptr %in.address
  %above = icmp sgt i16 %x, %limit
  br i1 %above, label %then, label %latch
then:
  %out.address = getelementptr inbounds i16, ptr %out, i32 %i
  store i16 %x, ptr %out.address
  br label %latch
latch:
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; sum += a[i] * b[i]
; CHECK-LABEL: Loop model of %loop in 'dot_product':
; CHECK-NEXT:   trip count: 1024, at most 1024
; CHECK-NEXT:   load.0: start %a, step 2, size 2
; CHECK-NEXT:   load.1: start %b, step 2, size 2
; CHECK-NEXT:   group.0: stride 1, span 1, members load.0
; CHECK-NEXT:   group.1: stride 1, span 1, members load.1
; CHECK-NEXT:   reduction.0: integer add, phi %sum, input [[E8:e[0-9]+]]
; CHECK-NEXT:   expressions:
; CHECK-NEXT:     [[E6:e[0-9]+]] = load.0 : i16
; CHECK-NEXT:     [[E7:e[0-9]+]] = load.1 : i16
; CHECK-NEXT:     [[E8]] = mul [[E6]], [[E7]] : [-1073709056, 1073741824]
; SUM: = e{{[0-9]+}} * e{{[0-9]+}} : [-1073709056, 1073741824], 16-bit lanes{{$}}
; SUM: = e{{[0-9]+}} * e{{[0-9]+}} : [-1073709056, 1073741824], 8-bit lanes, wide terms: 1
define i32 @dot_product(ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %a.address = getelementptr inbounds i16, ptr %a, i32 %i
  %b.address = getelementptr inbounds i16, ptr %b, i32 %i
  %x = load i16, ptr %a.address
  %y = load i16, ptr %b.address
  %x.wide = sext i16 %x to i32
  %y.wide = sext i16 %y to i32
  %product = mul nsw i32 %x.wide, %y.wide
  %sum.next = add i32 %sum, %product
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %sum.next
}

@table = external global [16 x i8]

; out[i] = table[in[i] >> 4]
; CHECK-LABEL: Loop model of %loop in 'table_lookup':
; CHECK-NEXT:   trip count: 1024, at most 1024
; CHECK-NEXT:   load.0: start %in, step 1, size 1
; CHECK-NEXT:   store.0: start %out, step 1, size 1, value [[E7:e[0-9]+]]
; CHECK-NEXT:   group.0: stride 1, span 1, members store.0
; CHECK-NEXT:   group.1: stride 1, span 1, members load.0
; CHECK-NEXT:   base.0: start @table, step 0, size 1, table of 16 entries
; CHECK-NEXT:   expressions:
; CHECK-NEXT:     [[E2:e[0-9]+]] = load.0 : u8
; CHECK-NEXT:     [[E5:e[0-9]+]] = shr [[E2]], 4 : [0, 15]
; CHECK-NEXT:     [[E7]] = gather.0 [[E5]] : u8
define void @table_lookup(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %in.address = getelementptr inbounds i8, ptr %in, i32 %i
  %x = load i8, ptr %in.address
  %high = lshr i8 %x, 4
  %index = zext i8 %high to i32
  %entry.address = getelementptr inbounds i8, ptr @table, i32 %index
  %y = load i8, ptr %entry.address
  %out.address = getelementptr inbounds i8, ptr %out, i32 %i
  store i8 %y, ptr %out.address
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; out[i] = the sum of in[i + k] over k < 40
; CHECK-LABEL: Loop model of %outer in 'inner_loop':
; CHECK-NEXT:   trip count: 1024, at most 1024
; CHECK-NEXT:   load.0: start %in, step 4, size 4, inner step 4
; CHECK-NEXT:   store.0: start %out, step 4, size 4, value [[E7:e[0-9]+]]
; CHECK-NEXT:   group.0: stride 1, span 1, members store.0
; CHECK-NEXT:   group.1: stride 1, span 1, members load.0
; CHECK-NEXT:   inner loop: trip count 40, header %inner
; CHECK-NEXT:   inner recurrence.0: header %inner, state [[E3:e[0-9]+]], start 0, addend [[E2:e[0-9]+]]
; CHECK-NEXT:   expressions:
; CHECK-NEXT:     [[E2]] = load.0 : u32
; CHECK-NEXT:     [[E3]] = phi.0 : i32
; CHECK-NEXT:     [[E7]] = inner_exit_value.0 : i32
define void @inner_loop(ptr noalias %out, ptr noalias %in) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %window = getelementptr inbounds i32, ptr %in, i32 %i
  br label %inner
inner:
  %k = phi i32 [ 0, %outer ], [ %k.next, %inner ]
  %sum = phi i32 [ 0, %outer ], [ %sum.next, %inner ]
  %in.address = getelementptr inbounds i32, ptr %window, i32 %k
  %x = load i32, ptr %in.address
  %sum.next = add i32 %sum, %x
  %k.next = add nuw nsw i32 %k, 1
  %k.done = icmp eq i32 %k.next, 40
  br i1 %k.done, label %latch, label %inner
latch:
  %out.address = getelementptr inbounds i32, ptr %out, i32 %i
  store i32 %sum.next, ptr %out.address
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 1024
  br i1 %done, label %exit, label %outer
exit:
  ret void
}

; state = state * 3 + 1
; CHECK-LABEL: Loop model of %loop in 'recurrence':
; CHECK-NEXT:   failure: LoopCarriedDependence: loop-carried dependence on 'state' is not a reduction or an induction
define i32 @recurrence() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %state = phi i32 [ 1, %entry ], [ %state.next, %loop ]
  %scaled = mul i32 %state, 3
  %state.next = add i32 %scaled, 1
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %state.next
}
