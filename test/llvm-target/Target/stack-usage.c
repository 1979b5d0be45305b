// The reported size is the most that a function lowers a1: the operand of entry, plus realignment
// and pushed arguments.
// RUN: %clang -O2 -S -fstack-usage -fstack-size-section -Wframe-larger-than=200 %s -o %t.s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WARNING --implicit-check-not=warning:
// RUN: cat %t.s %t.su | FileCheck %s

struct block {
  int words[100];
};
void use_buffer(void *);
void use_block(struct block);

// CHECK-LABEL: do_nothing:
// CHECK: entry a1, 32
// CHECK: .stack_sizes
// CHECK: .byte 32
void do_nothing(void) {}

// CHECK-LABEL: use_small_buffer:
// CHECK: entry a1, 144
void use_small_buffer(void) {
  char buffer[100];
  use_buffer(buffer);
}

// Rounding a 16-byte aligned a1 down to a multiple of 64 takes up to 48 bytes.
// CHECK-LABEL: use_aligned_buffer:
// CHECK: entry a1, 192
// WARNING: warning: stack frame size (240) exceeds limit (200) in 'use_aligned_buffer'
void use_aligned_buffer(void) {
  _Alignas(64) char buffer[128];
  use_buffer(buffer);
}

// The 400 bytes of the argument are pushed around the call.
// CHECK-LABEL: pass_block:
// CHECK: entry a1, [[#FRAME:]]
// WARNING: warning: stack frame size {{.*}} in 'pass_block'
void pass_block(const struct block *block) { use_block(*block); }

// CHECK: do_nothing 32 static
// CHECK: use_small_buffer 144 static
// CHECK: use_aligned_buffer 240 static
// CHECK: pass_block [[#FRAME+400]] static
