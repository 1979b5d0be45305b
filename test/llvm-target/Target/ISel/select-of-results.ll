; The optimizer may choose between all the results of two intrinsics at once.
; RUN: %llc %s -o - | FileCheck %s

; CHECK-LABEL: either_pair:
; CHECK-DAG: ivp_dmulq2n8xr8
; CHECK-DAG: ivp_dmulusq2n8xr8
; CHECK-DAG: {{beqz|bnez}}
; CHECK: ivp_packl2nx24
define <64 x i8> @either_pair(i32 %flag, <64 x i8> %x, <4 x bfloat> %k) {
  %a = call { <128 x bfloat>, <128 x bfloat> } @llvm.q7.IVP_DMULQ2N8XR8(<64 x i8> %x, <64 x i8> %x, <64 x i8> %x, <64 x i8> %x, <4 x bfloat> %k)
  %b = call { <128 x bfloat>, <128 x bfloat> } @llvm.q7.IVP_DMULUSQ2N8XR8(<64 x i8> %x, <64 x i8> %x, <64 x i8> %x, <64 x i8> %x, <4 x bfloat> %k)
  %clear = icmp eq i32 %flag, 0
  %pair = select i1 %clear, { <128 x bfloat>, <128 x bfloat> } %a, { <128 x bfloat>, <128 x bfloat> } %b
  %second = extractvalue { <128 x bfloat>, <128 x bfloat> } %pair, 1
  %low = call <64 x i8> @llvm.q7.IVP_PACKL2NX24(<128 x bfloat> %second)
  ret <64 x i8> %low
}

declare { <128 x bfloat>, <128 x bfloat> } @llvm.q7.IVP_DMULQ2N8XR8(<64 x i8>, <64 x i8>, <64 x i8>, <64 x i8>, <4 x bfloat>)
declare { <128 x bfloat>, <128 x bfloat> } @llvm.q7.IVP_DMULUSQ2N8XR8(<64 x i8>, <64 x i8>, <64 x i8>, <64 x i8>, <4 x bfloat>)
declare <64 x i8> @llvm.q7.IVP_PACKL2NX24(<128 x bfloat>)
