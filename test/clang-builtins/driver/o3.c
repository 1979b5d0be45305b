// -O3 generates the code of -O2, also for a nest that LLVM could unswitch.

// RUN: %clang -O2 -S %s -o %t.O2.s
// RUN: %clang -O3 -S %s -o %t.O3.s
// RUN: diff %t.O2.s %t.O3.s

void select_by_parity(char *restrict out, const char *in, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (y & 1)
        out[y * width + x] = in[x] + 3;
      else
        out[y * width + x] = in[x + y] >> 1;
}
