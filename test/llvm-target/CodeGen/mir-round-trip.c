// MIR that is written after each machine pass compiles to the same assembly as the IR does.
// RUN: %clang -O2 -gline-tables-only -S -emit-llvm %s -o %t.ll
// RUN: %llc -O2 -asm-verbose=false %t.ll -o %t.s
// RUN: FileCheck %s < %t.s
// CHECK: $q7.loop.

// DEFINE: %{pass} =
// DEFINE: %{compare} = %llc -O2 -stop-after=%{pass} %t.ll -o %t.mir && \
// DEFINE:   %llc -O2 -asm-verbose=false -start-after=%{pass} %t.mir -o - | diff %t.s -
// REDEFINE: %{pass} = q7-pipeliner
// RUN: %{compare}
// REDEFINE: %{pass} = q7-preschedule
// RUN: %{compare}
// REDEFINE: %{pass} = q7-scratch
// RUN: %{compare}

// RUN: sed 's/= IVP_ADDNX16/= NO_SUCH_OPCODE/; /^body:/,$s/NO_SUCH_OPCODE/IVP_ADDNX16/' %t.mir > %t.bad.mir
// RUN: not %llc -run-pass=none %t.bad.mir -o /dev/null 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: bad.mir:{{[0-9]+}}:{{[0-9]+}}: unknown machine instruction name 'NO_SUCH_OPCODE'

// REDEFINE: %{pass} = q7-hardware-loops
// RUN: %{compare}
// REDEFINE: %{pass} = q7-bundle
// RUN: %{compare}

void add_one(short *restrict out, const short *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = in[i] + 1;
}

unsigned compute_hash(const unsigned *in, unsigned factor, int count) {
  unsigned hash = 1;
  for (int i = 0; i < count; i++)
    hash = hash * factor ^ in[i] >> (factor & 7);
  return hash;
}
