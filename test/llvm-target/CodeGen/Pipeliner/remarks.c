// RUN: %clang -O2 -fno-vectorize -Rpass=q7-pipeliner -Rpass-missed=q7-pipeliner -S %s -o /dev/null \
// RUN:   -fno-caret-diagnostics 2>&1 | FileCheck %s
// RUN: %clang -O2 -g -fno-vectorize -foptimization-record-passes=q7-pipeliner -S %s -o /dev/null \
// RUN:   -foptimization-record-file=%t.yaml && FileCheck %s --check-prefix=YAML < %t.yaml

// YAML-LABEL: Function: compute_hash
// YAML: - II: '4'
// YAML: - StageCount:
// YAML: - ResMII:
// YAML: - RecMII: '4'
// YAML: - Variable: hash
// YAML: Name: RegisterPressure
// YAML: - RegisterFile: wvec
// YAML: Name: Call
// YAML: Name: UnknownTripCount

#include <xtensa/tie/xt_ivpn.h>

void saturate_slot(xb_vecN_2x32v *restrict out, const xb_vecN_2x32v *in, int n) {
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop pipelined: II = 2, {{[0-9]+}} stages; ResMII = 2 (2 operations, only in slot 3), RecMII = 1
  for (int i = 0; i < n; i++)
    out[i] = IVP_NSAN_2X32(IVP_ROTRN_2X32(in[i], in[i]));
}

void add_vectors(xb_vecNx16 *restrict out, const xb_vecNx16 *a, const xb_vecNx16 *b, int n) {
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop pipelined: II = 1.5, {{[0-9]+}} stages; ResMII = 1.5 (3 memory operations, only in slots 0 and 1), RecMII = 1
  for (int i = 0; i < n; i++)
    out[i] = IVP_ADDNX16(a[i], b[i]);
}

// A multiply takes three cycles and the exclusive or one.
unsigned compute_hash(const unsigned *in, unsigned factor, int n) {
  unsigned hash = 1;
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop pipelined: II = 4, {{.*}} RecMII = 4 (loop-carried dependence through {{mull, xor|xor, mull}} at {{.*}}remarks.c:[[#@LINE+2]]:
  for (int i = 0; i < n; i++)
    hash = hash * factor ^ in[i];
  return hash;
}

// The carried term is added last, however the source groups them.
int regroup_terms(const int *a, const int *b, int n) {
  int y = 0;
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop pipelined: II = 2,
  for (int i = 0; i < n; i++)
    y = (((y >> 1) ^ a[i]) ^ b[i]) ^ n;
  return y;
}

// The addresses are compared on entry.
void negate_without_restrict(xb_vecNx16 *out, const xb_vecNx16 *in, int bytes) {
  valign load = IVP_LANX16_PP(in), store = IVP_ZALIGN();
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop pipelined: II = 1,
  for (; bytes > 0; bytes -= 64) {
    xb_vecNx16 x;
    IVP_LANX16_IP(x, load, in);
    IVP_SAVNX16_XP(IVP_NEGNX16(x), store, out, bytes);
  }
  IVP_SAPOSNX16_FP(store, out);
}

void build_histogram(int *counts, const unsigned char *restrict in, int n) {
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: {{.*}} (loop-carried dependence from the store at {{.*}}remarks.c:[[#@LINE+2]]:{{[0-9]+}} to the load at {{.*}}remarks.c:[[#@LINE+2]]:{{[0-9]+}}, which may alias)
  for (int i = 0; i < n; i++)
    counts[in[i]]++;
}

void negate_in_place(xb_vecNx16 *data, int n) {
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop pipelined: II = 1,
  for (int i = 0; i < n; i++)
    data[i] = IVP_NEGNX16(data[i]);
}

void use_five_accumulators(xb_vecNx16 *restrict out, const xb_vecNx16 *in, int n) {
  xb_vecNx48 sums[5] = {0};
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop not pipelined: too few wvec registers; ResMII = 5 (5 MACs
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 5; k++)
      IVP_MULANX16(sums[k], in[5 * i + k], in[5 * i + k]);
  for (int k = 0; k < 5; k++)
    out[k] = IVP_PACKLNX48(sums[k]);
}

void process_item(int);
void call_function(int n) {
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop not pipelined: loop contains a call
  for (int i = 0; i < n; i++)
    process_item(i);
}

const int *find_terminator(const int *p) {
  // CHECK: remarks.c:[[#@LINE+1]]:3: remark: loop not pipelined: could not determine number of loop iterations
  while (*p > 0)
    p++;
  return p;
}
