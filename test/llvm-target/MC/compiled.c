// -S and then q7-as gives the code of -c.
// DEFINE: %{flags} =
// DEFINE: %{same} = %clang %{flags} -c %s -o %t.o && q7-objdump -fdr %t.o > %t.direct && \
// DEFINE:   %clang %{flags} -S %s -o %t.s && %clang %{flags} -c %t.s -o %t.o && q7-objdump -fdr %t.o | diff %t.direct -
// REDEFINE: %{flags} = -O0 -DVECTORS
// RUN: %{same}
// REDEFINE: %{flags} = -O2 -DVECTORS
// RUN: %{same}
// RUN: FileCheck %s --check-prefix=MARKED < %t.direct
// MARKED: flags 0x00000301

// Scalar integer code can be exact throughout, far branches and long loops included.
// REDEFINE: %{flags} = -O2 -mno-flix
// RUN: %{same}
// RUN: FileCheck %s --check-prefix=EXACT --implicit-check-not="{" < %t.direct
// REDEFINE: %{flags} = -O2 -mvendor-encodings
// RUN: %{same}
// RUN: FileCheck %s --check-prefix=EXACT < %t.direct
// EXACT: flags 0x00000300

// The vendor's assembler is GNU as 2.34, which lacks these.
// RUN: %clang -O1 -g -S %s -o - | FileCheck %s --check-prefix=GNU --implicit-check-not='{{\.file 0|md5|\.addrsig}}'
// GNU: .file 1 "{{[^"]*}}compiled.c"{{$}}

// RUN: not %clang -O2 -mvendor-encodings -DVECTORS -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: {{.*}}ivp_

#define TIMES_8(step) step step step step step step step step

extern volatile unsigned table[64];
int report(const char *, ...);

unsigned stir(unsigned seed, int rounds) {
  for (int i = 0; i < rounds; i++) {
    if (seed & 1) {
      TIMES_8(TIMES_8(seed = seed * 33 + table[seed & 63];))
    }
    table[0] = seed;
  }
  return seed;
}

int choose(int kind, long long value) {
  switch (kind) {
  case 0:
    return report("zero");
  case 1:
    return (int)(value >> kind);
  case 2:
    return (int)(value * value >> 32);
  case 3:
    return report("%d", kind / (int)value);
  case 4:
    return (short)value;
  }
  return -1;
}

#ifdef VECTORS
typedef short lanes __attribute__((vector_size(64)));

void scale(lanes *restrict out, const lanes *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = (in[i] >> 2) * in[i] + in[i];
}
#endif
