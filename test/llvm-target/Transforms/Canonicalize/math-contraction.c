// -ffp-contract=fast fuses the program's own operations, but none of an inlined math kernel.
// RUN: %clang -O2 -S %s -o %t.off.s
// RUN: %clang -O2 -S %s -o %t.fast.s -ffp-contract=fast
// RUN: diff %t.off.s %t.fast.s
// RUN: %clang -O2 -S %s -o - -ffp-contract=fast -DOWN_OPERATIONS | FileCheck %s
#include <math.h>

#ifdef OWN_OPERATIONS
// CHECK: ivp_mulan_2xf32
#define COMPUTE(x) ((x) * (x) + 3)
#else
#define COMPUTE(x) tanhf(x)
#endif

void transform_values(float *values, int count) {
  for (int index = 0; index < count; index++)
    values[index] = COMPUTE(values[index]);
}
