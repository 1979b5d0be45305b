// Nests that are tiled or collapsed. test/execution/random-tiled-nests.test checks their results.
// RUN: %clang -O2 -mno-pipeline -S -o - -Rpass=loop-vectorize -mllvm -q7-print-nest-plans %s 2>%t \
// RUN:   | FileCheck %s
// RUN: FileCheck %s --check-prefix=PLAN <%t
// RUN: FileCheck %s --check-prefix=REMARK --implicit-check-not='remark: {{tiled|collapsed}}' <%t
// RUN: %clang -O2 -S -emit-llvm -o %t.ll -Rpass=loop-vectorize -mllvm -q7-disable-pass=q7-vectorize-tiling \
// RUN:   -mllvm -q7-disable-pass=q7-vectorize-collapsing %s 2>&1 | FileCheck %s --check-prefix=OFF

// OFF-NOT: remark: {{tiled|collapsed}}

#include <stdint.h>

#define FOR(index, count) for (int index = 0; index < (count); index++)

// CHECK-LABEL: {{^}}multiply_bytes:
// CHECK: ivp_dmulqa2n8xr8
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+2]]:{{.*}} remark: tiled a reduction nest
void multiply_bytes(int8_t *c, const int8_t *a, const int8_t *b, int n) {
  FOR(i, n) FOR(j, n) {
    int sum = 0;
    FOR(k, n) sum += a[i * n + k] * b[k * n + j];
    c[i * n + j] = sum >> 8;
  }
}

// CHECK-LABEL: {{^}}accumulate_in_memory:
// CHECK: ivp_mulqan16xr16
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+2]]:{{.*}} remark: tiled a reduction nest
void accumulate_in_memory(int *restrict c, const int16_t *a, const int16_t *b, int n) {
  FOR(i, n) FOR(k, n) FOR(j, n) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// The three unrolled loops over channels become one, so the micro-kernel stands once.
// CHECK-LABEL: {{^}}convolve_row:
// CHECK-COUNT-14: ivp_dmulsuqa2n8xr8
// CHECK-NOT: ivp_dmul
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+3]]:{{.*}} remark: tiled a reduction nest
void convolve_row(int *restrict out, const uint8_t *in, const int8_t *weights, int width,
                  int inputs, int outputs) {
  FOR(x, width) FOR(o, outputs) {
    int sum = 0;
    FOR(dx, 3) FOR(c, inputs)
      sum += in[(x + dx) * inputs + c] * weights[(dx * inputs + c) * outputs + o];
    out[x * outputs + o] = sum;
  }
}

// CHECK-LABEL: {{^}}apply_dense:
// CHECK: ivp_muluspa2nx8
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+2]]:{{.*}} remark: tiled a reduction nest
void apply_dense(int *restrict out, const uint8_t *in, const int8_t *weights, int n, int depth) {
  FOR(o, n) {
    int sum = 0;
    FOR(k, depth) sum += in[k] * weights[o * depth + k];
    out[o] = sum;
  }
}

// Skipped taps become zeros in the packed operand, and the weights are read as one row.
// CHECK-LABEL: {{^}}convolve_padded:
// CHECK: ivp_mulpa2nx8
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+9]]:{{.*}} remark: tiled a reduction nest
// PLAN-LABEL: Nest in 'convolve_padded':
// PLAN-NEXT: {{^}}  loop of {{.*}}: tile rows, 2, jammed by 2
// PLAN-NEXT: {{^}}    loop of {{.*}}: tile columns, 64
// PLAN-NEXT: {{^}}      loop of 3: sum
// PLAN-NEXT: {{^}}        loop of {{.*}}: sum over lanes, 384 packed terms a pass
// PLAN-NEXT: {{^}}          load i8 at {{.*}}, steps [{{%[0-9]+}}, 0, {{%[0-9]+}}, 1]
void convolve_padded(int *restrict out, const int8_t *in, const int8_t *weights, int width,
                     int inputs, int outputs) {
  FOR(x, width) FOR(o, outputs) {
    int sum = 0;
    FOR(dx, 3) if (x + dx > 0 && x + dx <= width) FOR(c, inputs)
      sum += in[(x + dx - 1) * inputs + c] * weights[(o * 3 + dx) * inputs + c];
    out[x * outputs + o] = sum;
  }
}

// The rows of the tile are output channels, which share the loads of a window.
// CHECK-LABEL: {{^}}convolve_planes:
// CHECK-COUNT-6: ivp_dmulusqa2n8xr8
// CHECK-NOT: ivp_dmul
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+9]]:{{.*}} remark: tiled a reduction nest
// PLAN-LABEL: Nest in 'convolve_planes':
// PLAN-NEXT: loop of {{.*}}: tile rows, 8, jammed by 4
// PLAN-NEXT: loop of {{.*}}: outside the tiles
// PLAN-NEXT: loop of {{.*}}: tile columns, 64
// PLAN-NEXT: loop of {{.*}}: sum by quad multiplies, 9 terms an iteration
void convolve_planes(int *restrict out, const uint8_t *in, const int8_t *weights, int size,
                     int inputs, int outputs) {
  int pitch = 2 * size + 1;
  FOR(o, outputs) FOR(y, size) FOR(x, size) {
    int sum = 0;
    FOR(c, inputs) FOR(dy, 3) FOR(dx, 3)
      sum += in[(c * pitch + 2 * y + dy) * pitch + 2 * x + dx] *
             weights[((o * inputs + c) * 3 + dy) * 3 + dx];
    out[(o * size + y) * size + x] = sum;
  }
}

// CHECK-LABEL: {{^}}accumulate_in_row:
// CHECK: ivp_dmulqa2n8xr8
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+3]]:{{.*}} remark: tiled a reduction nest
void accumulate_in_row(int8_t *restrict c, const int8_t *a, const int8_t *b, const int *bias,
                       int n) {
  FOR(i, n) {
    int sums[256];
    FOR(j, n) sums[j] = bias[j];
    FOR(k, n) FOR(j, n) sums[j] += a[i * n + k] * b[k * n + j];
    FOR(j, n) c[i * n + j] = sums[j] >> 8;
  }
}

// CHECK-LABEL: {{^}}average_windows:
// CHECK: ivp_muluun_2x16x32
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+5]]:{{.*}} remark: tiled a reduction nest
// PLAN-LABEL: Nest in 'average_windows':
// PLAN-NEXT: loop of {{.*}}: tile rows, 15, jammed by 3
void average_windows(uint8_t *restrict out, const uint8_t *in, int width, int channels,
                     int window) {
  FOR(x, width) FOR(c, channels) {
    int sum = 0;
    FOR(dx, window) sum += in[(x + dx) * channels + c];
    out[x * channels + c] = sum / window;
  }
}

// CHECK-LABEL: {{^}}multiply_transposed_floats:
// CHECK: ivp_dselnx16
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+4]]:{{.*}} remark: tiled a reduction nest
// PLAN-LABEL: Nest in 'multiply_transposed_floats':
// PLAN: reduction in each lane, transposed in blocks of 16
void multiply_transposed_floats(float *c, const float *a, const float *b, int n) {
  FOR(i, n) FOR(j, n) {
    float sum = 0;
    FOR(k, n) sum += a[i * n + k] * b[j * n + k];
    c[i * n + j] = sum;
  }
}

// CHECK-LABEL: {{^}}transpose:
// CHECK: ivp_dselnx16
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+2]]:{{.*}} remark: tiled a transposition
void transpose(float *restrict out, const float *in, int rows, int columns) {
  FOR(y, rows) FOR(x, columns) out[x * rows + y] = in[y * columns + x];
}

// CHECK-LABEL: {{^}}sum_columns:
// CHECK: ivp_sav2nx8_xp
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+2]]:{{.*}} remark: tiled a nest over columns
void sum_columns(uint16_t *restrict out, const uint16_t *in, int rows, int columns) {
  FOR(x, columns) {
    uint16_t sum = 0;
    FOR(y, rows) out[y * columns + x] = sum += in[y * columns + x];
  }
}

// One store remains in the loop and none for the original nest.
// CHECK-LABEL: {{^}}add_contiguous_rows:
// CHECK: ivp_sapos_fp
// CHECK-NOT: ivp_sapos_fp
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+2]]:{{.*}} remark: collapsed a nest
void add_contiguous_rows(uint8_t *restrict out, const uint8_t *in, int rows, int columns) {
  FOR(y, rows) FOR(x, columns) out[y * columns + x] += in[y * columns + x];
}

// The inner loop is not unrolled first.
// CHECK-LABEL: {{^}}add_pixels:
// CHECK-NOT: ivp_{{d?sel}}
// CHECK: .Lfunc_end
// REMARK: tiling.c:[[#@LINE+2]]:{{.*}} remark: collapsed a nest
void add_pixels(uint8_t *restrict out, const uint8_t *in, int count) {
  FOR(x, count) FOR(c, 3) out[x * 3 + c] += in[x * 3 + c];
}

// Its rows are not contiguous, so this nest has no such version.
void add_pitched_rows(uint8_t *restrict out, const uint8_t *in, int rows, int columns, int pitch) {
  FOR(y, rows) FOR(x, columns) out[y * columns + x] += in[y * pitch + x];
}

// A pragma on one loop keeps the whole nest in order.
void transpose_in_order(float *restrict out, const float *in, int rows, int columns) {
  FOR(y, rows) {
#pragma clang loop vectorize(disable)
    FOR(x, columns) out[x * rows + y] = in[y * columns + x];
  }
}

// CHECK-LABEL: {{^}}requantize:
// CHECK: ivp_packvnrn_2x64w
// CHECK: .Lfunc_end
void requantize(int *restrict out, const int *sums, const int *scales, const int *shifts, int n) {
  FOR(i, n) out[i] = ((int64_t)sums[i] * scales[i] + (1LL << (shifts[i] - 1))) >> shifts[i];
}
