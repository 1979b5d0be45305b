// An operand in each register file.
// RUN: %clang -O0 %s -o %t && %sim %t | FileCheck %s
// RUN: %clang -O2 %s -o %t && %sim %t | FileCheck %s

#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>

static _Alignas(64) short data[96];

static void scalars(int x, int y) {
  // CHECK: bundle 9 7
  __asm__("{ or %0, %1, %1; or %1, %0, %0 }" : "+a"(x), "+r"(y));
  printf("bundle %d %d\n", x, y);

  // CHECK: memory 15 12
  int cell = 12, sum;
  __asm__("l32i %0, %1; addi %0, %0, %2" : "=&a"(sum) : "m"(cell), "i"(3));
  printf("memory %d %d\n", sum, cell);

  // CHECK: named 28
  register int pinned __asm__("a5") = y;
  __asm__("movi a9, 2; ssl a9; sll %0, a5" : "=a"(sum) : "a"(pinned) : "a9", "sar");
  printf("named %d\n", sum);

  // CHECK: flag 7
  _Bool flag;
  __asm__("orbc %0, b0, b0" : "=b"(flag));
  __asm__("movt %0, %1, %2" : "+a"(x) : "a"(y), "b"(flag));
  printf("flag %d\n", x);

  // CHECK: float 14
  float real = (float)y;
  __asm__("add.s %0, %0, %0" : "+v"(real));
  printf("float %g\n", real);

  // CHECK: half 49
  _Float16 half = (_Float16)y;
  __asm__("mul.h %0, %0, %0" : "+v"(half));
  printf("half %g\n", (double)half);

  // CHECK: jumped
  __asm__ goto("bnez %0, %l1" ::"a"(x)::taken);
  return;
taken:
  puts("jumped");
}

static void vectors(void) {
  xb_vecNx16 a = *(xb_vecNx16 *)data, b = 10, result;

  // CHECK: mask 9 10
  vboolN less;
  __asm__("ivp_ltnx16 %0, %1, %2" : "=y"(less) : "v"(a), "v"(b));
  __asm__("ivp_mov2nx8t %0, %1, %2, %3" : "=v"(result) : "v"(a), "v"(b), "y"(less));
  printf("mask %d %d\n", result[9], result[20]);

  // CHECK: accumulator 60
  xb_vecNx48 wide = IVP_MULNX16(a, b);
  __asm__("ivp_mulanx16 %0, %1, %2" : "+w"(wide) : "v"(a), "v"(b));
  printf("accumulator %d\n", IVP_PACKLNX48(wide)[3]);

  // CHECK: align 5 36
  const short *from = data + 5;
  valign state;
  __asm__("ivp_la_pp %0, %1" : "=u"(state) : "a"(from) : "memory");
  __asm__("ivp_la2nx8_ip %0, %1, %2" : "=v"(result), "+u"(state), "+a"(from) : : "memory");
  printf("align %d %d\n", result[0], result[31]);

  // CHECK: gather 10
  xb_gsr gathered;
  __asm__("ivp_gatheranx16 %0, %1, %2" : "=k"(gathered) : "a"(data), "v"(b + b) : "memory");
  __asm__("ivp_gatherdnx16 %0, %1" : "=v"(result) : "k"(gathered));
  printf("gather %d\n", result[7]);

  // CHECK: factors 10002 10002
  int factors = 0x10002, back;
  xb_int64pr held;
  __asm__("ivp_movpra32 %0, %1" : "=q"(held) : "a"(factors));
  __asm__("ivp_movprpr %0, %1" : "=q"(back) : "q"(held));
  printf("factors %x %x\n", (int)held, back);
}

int main(void) {
  for (int i = 0; i < 96; i++)
    data[i] = (short)i;
  scalars(7, 9);
  vectors();
}
