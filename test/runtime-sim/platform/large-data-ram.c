// The vectorizer's run-time check accepts a table anywhere in a core file's data RAMs.
// RUN: %clang --core=%root/examples/two-banks.q7core -O2 %s -o %t && %sim %t 2>&1 | count 0
#include <assert.h>
#include <stdint.h>
#include <xtensa/hal.h>

enum { COUNT = 2048, ENTRIES = 4096 };
struct {
  char padding[100000];
  int16_t table[ENTRIES];
} first_bank __attribute__((section(".dram0.data")));
int16_t second_bank[ENTRIES] __attribute__((section(".dram1.data"))), system_table[ENTRIES];
uint16_t indices[COUNT];
int16_t results[COUNT];

__attribute__((noinline)) void look_up(int16_t *restrict out, const int16_t *table,
                                       const uint16_t *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = table[in[i] % ENTRIES];
}

static unsigned measure_cycles(int16_t *table) {
  for (int i = 0; i < ENTRIES; i++)
    table[i] = 3 * i;
  unsigned start = xthal_get_ccount();
  look_up(results, table, indices, COUNT);
  unsigned cycles = xthal_get_ccount() - start;
  for (int i = 0; i < COUNT; i++)
    assert(results[i] == 3 * (indices[i] % ENTRIES));
  return cycles;
}

int main(void) {
  for (int i = 0; i < COUNT; i++)
    indices[i] = i * 37;
  unsigned without_gathers = measure_cycles(system_table);
  assert(2 * measure_cycles(first_bank.table) < without_gathers);
  assert(2 * measure_cycles(second_bank) < without_gathers);
}
