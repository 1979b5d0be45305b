// An invariant switch that selects the inner loop moves ahead of the outer loop.
// RUN: %clang -O2 -S -emit-llvm -o - %s -fno-vectorize | %opt -passes='print<loops>' -disable-output \
// RUN:   2>&1 | FileCheck %s
// CHECK-COUNT-3: Loop at depth 1

void convert_rows(char *out, const char *in, int width, int height, int format) {
  for (int y = 0; y < height; y++, out += width, in += width)
    switch (format) {
    case 1:
      for (int x = 0; x < width; x++)
        out[x] = (char)(in[x] + 1);
      break;
    case 2:
      for (int x = 0; x < width; x++)
        out[x] = (char)(in[x] >> 1);
      break;
    case 5:
      for (int x = 0; x < width; x++)
        out[x] = (char)(in[x] ^ y);
      break;
    default:
      break;
    }
}
