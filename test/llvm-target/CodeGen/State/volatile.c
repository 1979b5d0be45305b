// memw precedes each volatile access.
// RUN: %clang -O0 -S %s -o - | FileCheck %s
// RUN: %clang -O1 -S %s -o - | FileCheck %s
// RUN: %clang -O2 -S %s -o - | FileCheck %s
// RUN: %clang -Os -S %s -o - | FileCheck %s
// RUN: %clang -O3 -mno-serialize-volatile -mserialize-volatile -S %s -o - | FileCheck %s
// RUN: %clang -O2 -mno-serialize-volatile -S %s -o - | FileCheck %s --check-prefix=OMIT

typedef int int_vector __attribute__((vector_size(64)));
typedef int_vector unaligned_vector __attribute__((aligned(4)));
typedef short short_vector __attribute__((vector_size(16)));

// OMIT-NOT: memw

// CHECK-LABEL: start_transfer:
// CHECK: memw
// CHECK: s16i
// CHECK: memw
// CHECK: s8i
// CHECK: memw
// CHECK: l8ui
int start_transfer(volatile short *descriptor, volatile unsigned char *control) {
  *descriptor = 7;
  control[0] = 1;
  return control[1];
}

#define DEFINE_COPY(name, type)                                                                    \
  void name(volatile type *to, volatile type *from) { *to = *from; }

// CHECK-LABEL: copy_long_long:
// CHECK-COUNT-4: memw
DEFINE_COPY(copy_long_long, long long)

// CHECK-LABEL: copy_float:
// CHECK-COUNT-2: memw
DEFINE_COPY(copy_float, float)

// CHECK-LABEL: copy_half:
// CHECK-COUNT-2: memw
DEFINE_COPY(copy_half, _Float16)

// CHECK-LABEL: copy_vector:
// CHECK: memw
// CHECK: ivp_lv
// CHECK: memw
// CHECK: ivp_sv
DEFINE_COPY(copy_vector, int_vector)

// CHECK-LABEL: copy_unaligned_vector:
// CHECK: memw
// CHECK: ivp_la
// CHECK: memw
// CHECK: ivp_sa
DEFINE_COPY(copy_unaligned_vector, unaligned_vector)

// CHECK-LABEL: copy_short_vector:
// CHECK-COUNT-2: memw
DEFINE_COPY(copy_short_vector, short_vector)

// The ordinary store stays ahead of the fence, in a loop too.
// CHECK-LABEL: fill_and_signal:
// CHECK: s16i
// CHECK: memw
// CHECK: s8i
void fill_and_signal(short *restrict buffer, volatile char *restrict doorbell, int count) {
#pragma clang loop unroll(disable)
  for (int i = 0; i < count; i++) {
    buffer[i] = (short)i;
    *doorbell = 1;
  }
}

struct small_block {
  int status, count;
};
struct large_block {
  int status[40];
};
void receive_small(struct small_block block);
void receive_variadic(int count, ...);

// CHECK-LABEL: pass_small_struct:
// CHECK: memw
// CHECK: call8 receive_small
void pass_small_struct(volatile struct small_block *block) { receive_small(*block); }

// CHECK-LABEL: pass_large_struct:
// CHECK: memw
// CHECK: call8 receive_variadic
void pass_large_struct(volatile struct large_block *block) { receive_variadic(1, *block); }

// CHECK-LABEL: access_ordinary:
// CHECK-NOT: memw
int access_ordinary(int *pointer) {
  return ++*pointer + __atomic_load_n(pointer, __ATOMIC_RELAXED);
}

// The fences of atomics do not depend on the flag.
// CHECK-LABEL: store_release:
// CHECK: memw
// CHECK-NOT: memw
// CHECK: s8i
// OMIT-LABEL: store_release:
// OMIT: memw
void store_release(volatile char *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELEASE); }

// CHECK-LABEL: increment_relaxed:
// CHECK: memw
// CHECK: l32ex
int increment_relaxed(volatile int *counter) {
  return __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
}
