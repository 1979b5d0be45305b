// Loops around math calls keep the results and the errno of -O0: a softmax's ordered sum, loops that
// read errno or exit early, and a call in the outer loop of a nest.
// RUN: %clang -O0 %s -o %t.reference && %sim %t.reference > %t.expected
// RUN: %clang -O2 -g -Rpass=loop-vectorize %s -o %t 2>%t.remarks && %sim %t | diff %t.expected -
// RUN: FileCheck %s < %t.remarks
// RUN: %clang -O3 %s -o %t && %sim %t | diff %t.expected -
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COUNT = 70 };
#define LOOP __attribute__((noinline)) float

LOOP sum_exponentials(float *out, const float *in, int count) {
  float sum = 0;
  // CHECK-DAG: math-loops.c:[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < count; i++)
    sum += out[i] = expf(in[i] - 1);
  return sum;
}

LOOP sum_backward(float *out, const float *in, int count) {
  float sum = 0.5f;
  // CHECK-DAG: math-loops.c:[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = count - 1; i >= 0; i--)
    sum += out[i] = tanhf(in[i]);
  return sum;
}

LOOP store_prefix_sums(float *out, const float *in, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++)
    out[i] = sum += sinf(in[i]);
  return sum;
}

LOOP sum_overwritten(float *out, const float *in, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++)
    sum += out[i / 2] = atanf(in[i]);
  return sum;
}

LOOP count_errors(float *out, const float *in, int count) {
  int error_count = 0;
  for (int i = 0; i < count; i++) {
    errno = 0;
    out[i] = logf(in[i]);
    error_count += errno == EDOM;
  }
  return (float)error_count;
}

static __attribute__((noinline)) float copy_status(float *out, const float *in, int count, int *status) {
  for (int i = 0; i < count; i++)
    out[i] = fmaxf(log2f(in[i]), 0), out[i] += (float)*status;
  return 0;
}
LOOP read_errno_by_pointer(float *out, const float *in, int count) {
  return copy_status(out, in, count, &errno);
}

LOOP exit_early(float *out, const float *in, int count) {
  for (int i = 0; i < count; i++)
    if ((out[i] = log1pf(in[i])) > 4.5f)
      return (float)i;
  return -1;
}

LOOP draw_normals(float *out, const float *in, int count) {
  // CHECK-DAG: math-loops.c:[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < count; i++)
    out[i] = sqrtf(-2 * logf(in[i])) * cosf(in[i]);
  return 0;
}

LOOP activate_layer(float *restrict out, const float *in, int count) {
  // CHECK-DAG: math-loops.c:[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < count / 2; i++) {
    float sum = 0;
    for (int k = 0; k < count / 2; k++)
      sum += in[i + k] * in[k];
    out[i] = 1 / (1 + expf(-sum));
  }
  return 0;
}

static unsigned hash_float(unsigned hash, float value) {
  unsigned bits = 0;
  if (!isnan(value))
    memcpy(&bits, &value, sizeof bits);
  return hash * 31 + bits;
}

int main(void) {
  float (*const loops[])(float *, const float *, int) = {
      sum_exponentials, sum_backward, store_prefix_sums, sum_overwritten, count_errors,
      read_errno_by_pointer, exit_early, draw_normals, activate_layer};
  for (unsigned loop = 0; loop < sizeof loops / sizeof *loops; loop++)
    for (int count = 0; count <= COUNT; count += 1 + count / 4) {
      float in[COUNT], out[COUNT] = {0};
      for (int i = 0; i < COUNT; i++)
        in[i] = i == 50 ? 100 : (float)((i * 7 + count) % 23 - 5) / 4;
      errno = EINVAL;
      unsigned hash = hash_float(0, loops[loop](out, in, count));
      int error = errno;
      for (int i = 0; i < COUNT; i++)
        hash = hash_float(hash, out[i]);
      printf("loop %u, count %d: %08x, errno %d\n", loop, count, hash, error);
    }
}
