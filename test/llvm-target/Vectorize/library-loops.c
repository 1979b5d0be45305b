// Loop forms that are common in codec libraries are vectorized, and give the host's results.
// RUN: %clang -O2 -massume-local-memory -fno-strict-aliasing -S -o - %s \
// RUN:   -Rpass=vectorize >%t.s 2>%t.log
// RUN: FileCheck %s < %t.log
// RUN: %same_as_host -O2 "-O2 -massume-local-memory"

#include "Inputs/kernels.h"

KERNEL(rotating_live_outs, u8, u8) {
  int previous = 1, current = p;
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  EACH {
    int next = 3 * a[i] + b[i];
    out[i] = (u8)((previous + current + next) >> 4);
    previous = current, current = next;
  }
  return previous * 4096 + current;
}

KERNEL(variable_store_step, u8, u8) {
  // CHECK: library-loops.c:[[@LINE+2]]:{{.*}} vectorized loop ({{.*}}checks: dense stride)
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}checks: stride, overlap)
  EACH out[0] = a[i], out[1] = b[i], out[2] = a[i] ^ b[i], out += p / 4 + 2;
  return 0;
}

KERNEL(backward_store_step, u8, u8) {
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  EACH out[3 * (n - i)] = a[i], out[3 * (n - i) + 1] = b[i];
  return 0;
}

KERNEL(word_scatter, u8, u8) {
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}checks: alignment, stride, overlap)
  EACH {
#pragma unroll
    for (int row = 0; row < 8; row++) out[i * (4 * p + 4) + row] = a[400 * row + i];
  }
  return 0;
}

// The 8 rows would need more overlap checks than the limit, if each pair had its own.
KERNEL(vertical_filter, u8, u8) {
  int pitch = 30 * p;
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}checks: overlap)
  EACH {
    int difference = out[i] - out[i + 7 * pitch] + a[i];
#pragma unroll
    for (int row = 1; row < 7; row++)
      out[i + row * pitch] += difference >> row;
  }
  return 0;
}

KERNEL(integer_pointer_step, s16, s16) {
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  EACH out[i] = (s16)(a[0] + a[1]), a = (const s16 *)((uintptr_t)a + 4);
  return 0;
}

KERNEL(pointer_bound, s16, s16) {
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  for (s16 *last = out + n; last >= out + 1; last--)
    *last = *a++;
  return 0;
}

KERNEL(four_sums, int, s8) {
  int sums[4] = {0};
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  EACH {
#pragma unroll
    for (int k = 0; k < 4; k++)
      sums[k] += a[i] * b[i + k];
  }
  return sums[0] + 3LL * sums[1] + 5LL * sums[2] + 7LL * sums[3];
}

KERNEL(alternating_bias, u8, u8) {
  int bias = 1;
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  EACH out[i] = (u8)((a[2 * i] + a[2 * i + 1] + bias) >> 1), bias ^= 3;
  return bias;
}

KERNEL(mirrored_records, u8, u8) {
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  EACH out[2 * (n - i)] = a[3 * (n - i) + 2], out[2 * (n - i) + 1] = a[3 * (n - i)];
  return 0;
}

KERNEL(selected_address, s16, s16) {
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}estimated II
  EACH out[a[i] > 0 ? i : i + n] = b[i];
  return 0;
}

struct storage {
  int count;
  u8 *data;
};

__attribute__((noinline)) void fill_through_handle(struct storage **handle, int value) {
  u8 *data = (*handle)->data;
  // CHECK: library-loops.c:[[@LINE+1]]:{{.*}} vectorized loop ({{.*}}checks: overlap)
  for (int i = 0; i < (*handle)->count; i++)
    data[i] = (u8)value;
}

// The second fill overwrites its own bound, and so stops after one iteration.
KERNEL(indirect_bound, u8, u8) {
  struct storage storage = {n, out}, *handle = &storage;
  fill_through_handle(&handle, p);
  storage = (struct storage){200, (u8 *)&storage.count};
  fill_through_handle(&handle, 0);
  return storage.count + (storage.data == (u8 *)&storage.count);
}
