// Each legality failure has its own remark name, and names the variable or the access.
// RUN: %clang -O2 -g -Rpass-missed=loop-vectorize -fsave-optimization-record -foptimization-record-passes=loop-vectorize -foptimization-record-file=%t.yaml -S -emit-llvm -o /dev/null %s 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml
// RUN: %clang -O2 -Rpass-missed=loop-vectorize -S -emit-llvm -o /dev/null %s 2>&1 | FileCheck %s --check-prefix=NO-DEBUG-INFO

// YAML:      Name: LoopCarriedDependence
// YAML:      - Variable: '''state'''
// YAML-NEXT:   DebugLoc:
unsigned hash(const unsigned *a, int n) {
  unsigned state = 1;
  // CHECK: remarks.c:[[@LINE+2]]:3: remark: loop not vectorized: loop-carried dependence on 'state' is not a reduction or an induction
  // NO-DEBUG-INFO: loop-carried dependence on the value at {{.*}}remarks.c:[[@LINE+2]]:{{[0-9]+}} is not a reduction
  for (int i = 0; i < n; i++)
    state = state * 31 + a[i];
  return state;
}

// YAML: Name: FloatingPointRecurrence
float float_sum(const float *a, int n) {
  float sum = 0;
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}} dependence on 'sum' is not a floating-point reduction that may be reassociated; {{.*}} -ffast-math
  for (int i = 0; i < n; i++) sum += a[i];
  return sum;
}

// YAML: Name: StoredReduction
void prefix_xor(int *restrict out, const int *a, int n) {
  int parity = 0;
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}} dependence on 'parity' is a reduction whose intermediate values are stored
  for (int i = 0; i < n; i++) out[i] = parity ^= a[i];
}

// YAML: Name: NonAffineStore
// YAML: - Location: '{{.*}}remarks.c:[[@LINE+4]]:19'
void permute(int *restrict out, const int *index, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: the address of the store at {{.*}}remarks.c:[[@LINE+2]]:19 is not affine
  for (int i = 0; i < n; i++)
    out[index[i]] = i;
}

// YAML: Name: UnsupportedAccessType
// YAML: - Type: i64
void wide_elements(long long *a, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: the load at {{.*}}remarks.c:[[@LINE+1]]:{{[0-9]+}} has type i64;
  for (int i = 0; i < n; i++) a[i] += i;
}

// YAML: Name: UnsupportedDivision
void divide(int *restrict a, const int *b, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: the division at {{.*}}remarks.c:[[@LINE+1]]:36 needs a dividend of at most 24 bits
  for (int i = 0; i < n; i++) a[i] /= b[i];
}

// YAML: Name: UnknownTripCount
void geometric(int *a, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: could not determine number of loop iterations
  for (int i = 1; i < n; i *= 3) *a++ = i;
}

// YAML: Name: EarlyExit
void copy_until_limit(int *restrict out, const int *a, int n, int limit) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: loop has an early exit at {{.*}}remarks.c:[[@LINE+2]]:
  for (int i = 0; i < n; i++) {
    if ((limit -= a[i]) < 0) break;
    out[i] = a[i];
  }
}

// YAML: Name: UnsupportedLiveOut
long long last_product(int *restrict out, const int *a, int n) {
  int i = 0;
  long long last;
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: 'last' is used after the loop, and is an intermediate value of a reduction or does not fit a 32-bit lane
  do out[i] = (int)((last = (long long)a[i] * a[i]) >> 20);
  while (++i < n);
  return last;
}

// YAML: Name: UnsupportedCall
// YAML: - Callee: consume
void consume(int);
void direct_call(const int *a, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: the call to 'consume' at {{.*}}remarks.c:[[@LINE+1]]:31 has no vector form
  for (int i = 0; i < n; i++) consume(a[i]);
}

// YAML: Name: IndirectCall
void indirect_call(void (*callback)(int), int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: the indirect call at {{.*}}remarks.c:[[@LINE+1]]:31 has no vector form
  for (int i = 0; i < n; i++) callback(i);
}

// YAML: Name: VolatileOrAtomicAccess
void device(volatile int *a, int n) {
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}: the access at {{.*}}remarks.c:[[@LINE+1]]:36 is volatile or atomic
  for (int i = 0; i < n; i++) a[i] = i;
}
