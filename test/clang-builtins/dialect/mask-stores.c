// Atomic and nontemporal stores of a whole mask.
// RUN: timeout 60 %clang -O0 %s -o %t && %sim %t
// RUN: timeout 60 %clang -O2 %s -o %t && %sim %t
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>

_Atomic vboolN atomic_mask;
vboolN plain_mask;
volatile unsigned expected_bits = 0x9e3779b9;

int main(void) {
  unsigned bits = expected_bits;
  vboolN mask;
  memcpy(&mask, &bits, sizeof mask);
  atomic_mask = mask;
  __builtin_nontemporal_store(mask, &plain_mask);
  mask = atomic_mask;
  return memcmp(&mask, &bits, sizeof mask) || memcmp(&plain_mask, &bits, sizeof mask);
}
