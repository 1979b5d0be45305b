// Loops as vendor code spells them are pipelined, and give what they give with --host.
// RUN: %clang -O2 -Rpass=q7-pipeliner -Rpass-missed=q7-pipeliner %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not="has branches"
// RUN: q7-clang --host %s -o %t.host && %t.host > %t.expected && %sim %t | diff %t.expected -
#include <stdio.h>
#include <xtensa/tie/xt_ivpn.h>

#define KERNEL(name) __attribute__((noinline)) void name(short *out, const short *in, const int *sizes)
#define STREAMS                                                                                    \
  valign load = IVP_LANX16_PP(in), store = IVP_ZALIGN();                                           \
  xb_vecNx16 x;                                                                                    \
  int n = sizes[0]

KERNEL(flags) {
  STREAMS, squares = sizes[0] & 1, mode = sizes[0] >> 1 & 3;
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined
  for (int i = 0; i < n; i += 32) {
    IVP_LAVNX16_XP(x, load, in, 2 * (n - i));
    xb_vecNx48 sum = x * 77;
    if (squares) IVP_MULANX16(sum, x, x);
    switch (mode) {
    case 0: IVP_MULSNX16(sum, x, 3); break;
    case 1: IVP_MULANX16(sum, x, 5); break;
    case 2: sum = x * x;
    }
    IVP_SAVNX16_XP(IVP_PACKVRNX48(sum, 14), store, out, 2 * (n - i));
  }
  IVP_SAPOSNX16_FP(store, out);
}

KERNEL(chunks) {
  STREAMS;
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined
  while (n > 0) {
    int chunk = XT_MIN(n, 32);
    IVP_LAVNX16_XP(x, load, in, 2 * chunk);
    IVP_SAVNX16_XP(~x, store, out, 2 * chunk);
    n -= chunk;
  }
  IVP_SAPOSNX16_FP(store, out);
}

KERNEL(unsigned_steps) {
  STREAMS;
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined
  for (unsigned i = 0; i < (unsigned)n; i += 32) {
    IVP_LAVNX16_XP(x, load, in, 2 * (n - i));
    IVP_SAVNX16_XP(-x, store, out, 2 * (n - i));
  }
  IVP_SAPOSNX16_FP(store, out);
}

KERNEL(fields) {
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined
  for (int i = 0; i < sizes[0] / 32; i++)
    ((xb_vecNx16 *)out)[i] = ((const xb_vecNx16 *)in)[i] & sizes[1];
}

KERNEL(rows) {
  STREAMS, pitch = sizes[1] & 31;
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined: II = {{[1-4]}},
  for (int y = 0; y < n / 32; y++) {
    const short *from = in + y * pitch;
    short *to = out + y * pitch;
    load = IVP_LANX16_PP(from);
    IVP_LANX16_IP(x, load, from);
    IVP_SAVNX16_XP(x >> 1, store, to, 2 * pitch);
    IVP_SAPOSNX16_FP(store, to);
  }
}

KERNEL(sparse) {
  xb_vecNx48 sum = 0;
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined
  for (int i = 0; i < sizes[0] / 32; i++)
    if (in[i] > 0) IVP_MULANX16(sum, ((const xb_vecNx16 *)in)[i], in[i]);
  *(xb_vecNx16 *)out = sum >> 9;
}

// Factors go straight from a vector to their register, and rows are a variable pitch apart.
KERNEL(quads) {
  STREAMS, pitch = sizes[1] & 64;
  const xb_vec2Nx8 *row = (const xb_vec2Nx8 *)out;
  xb_vec2Nx24 sum = 0;
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined: II = {{2.5|[1-3]}},
  for (int i = 0; i < n / 128; i++) {
    xb_vec2Nx8 data, a, b, c, d;
    IVP_LAV2NX8_XP(data, load, in, 4);
    IVP_LV2NX8_XP(a, row, pitch);
    IVP_LV2NX8_XP(b, row, pitch);
    IVP_LV2NX8_XP(c, row, pitch);
    IVP_LV2NX8_XP(d, row, pitch);
    IVP_MULQA2N8XR8(sum, d, c, b, a, IVP_EXTRN_2X32(IVP_MOVN_2X32_FROM2NX8(data), 0));
  }
  *(xb_vec2Nx8 *)out = IVP_PACKL2NX24(sum);
}

// For odd sizes the table is the output.
KERNEL(gathers) {
  const short *table = sizes[0] & 1 ? out : in;
  // CHECK-DAG: spellings.c:[[@LINE+1]]:3: remark: loop pipelined: II = {{[1-3]}},
  for (int i = 0, n = sizes[0] / 32; i < n; i++)
    ((xb_vecNx16 *)out)[i] = IVP_GATHERNX16(table, ((const xb_vecNx16U *)in)[i] & 0x3fe);
}

int main(void) {
  static void (*const kernels[])(short *, const short *, const int *) = {flags, chunks, unsigned_steps, fields, rows,
                                                                         sparse, quads, gathers};
  static int memory[1024] __attribute__((aligned(64)));
  for (int k = 0; k < 8; k++)
    for (int n = 0; n < 900; n += 1 + n / 4) {
      unsigned hash = n;
      for (int i = 0; i < 1024; i++) memory[i] = hash = hash * 1664525 + 1013904223;
      // For fields, the sizes lie within the output half of the time, and the loop clears them.
      int outside[2], *sizes = kernels[k] == fields && n % 2 ? memory + 100 : outside;
      memory[612] = 0, sizes[0] = n, sizes[1] = 0x7ff3;
      kernels[k]((short *)memory, (short *)(memory + 512), sizes);
      for (int i = 0; i < 1024; i++) hash = hash * 31 + memory[i];
      printf("%d %d %08x\n", k, n, hash);
    }
}
