// A block loop keeps a local array in vector registers, unless scalar code computes its elements.
// RUN: %clang -O2 -S -o - %s | FileCheck %s

// CHECK-LABEL: {{^}}transform:
// CHECK-NOT: {{l16si|l16ui|s16i|l32i|s32i}}
// CHECK: retw
void transform(short *restrict out, const short *in) {
  short rows[16];
  for (int i = 0; i < 4; i++) {
    int a = in[4 * i] + in[4 * i + 3], b = in[4 * i + 1] + in[4 * i + 2];
    int c = in[4 * i + 1] - in[4 * i + 2], d = in[4 * i] - in[4 * i + 3];
    rows[i] = a + b, rows[4 + i] = 3 * d + c, rows[8 + i] = a - b, rows[12 + i] = d - 3 * c;
  }
  for (int i = 0; i < 4; i++) {
    int a = rows[4 * i] + rows[4 * i + 3], b = rows[4 * i + 1] + rows[4 * i + 2];
    int c = rows[4 * i + 1] - rows[4 * i + 2], d = rows[4 * i] - rows[4 * i + 3];
    out[i] = a + b, out[4 + i] = 3 * d + c, out[8 + i] = a - b, out[12 + i] = d - 3 * c;
  }
}

// CHECK-LABEL: {{^}}add_state:
// CHECK-NOT: ivp_
// CHECK: retw
void add_state(unsigned *restrict out, const unsigned *in, unsigned seed) {
  unsigned state[8] = {seed, seed * 3, seed ^ 5, seed >> 1, seed + 9, -seed, seed | 7, seed << 4};
  for (int i = 0; i < 8; i++)
    out[i] = state[i] + in[i];
}
