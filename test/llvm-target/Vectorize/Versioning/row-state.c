// A nest that updates one array in every row cannot run as column strips, so it gets a
// short-trip-count version.
// RUN: %clang -O2 -S -emit-llvm -o /dev/null -Rpass=loop-vectorize %s 2>&1 | FileCheck %s

// CHECK: remark: vectorized loop {{.*}}maximum trip count: 64
void filter_rows(short *restrict out, const short *in, int width, int height) {
  short state[64] = {0};
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      out[y * width + x] = state[x] += (in[y * width + x] - state[x]) >> 2;
}
