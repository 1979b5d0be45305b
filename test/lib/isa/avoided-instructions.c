// The compiler selects no instruction that the core file lacks or avoids.

// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{scalar} = addx2 addx4 addx8 subx2 subx4 subx8 neg abs min max minu maxu sext clamps mul16s mul16u muluh mulsh nsau
// RUN: printf 'avoid %%s\n' %{scalar} ivp_addnx16 mov.n add.n > core
// RUN: cut -d' ' -f2 core > mnemonics
// RUN: %clang -O2 -S %s -o default.s
// RUN: grep -owFf mnemonics default.s | sort -u | grep -vx -e add.n -e mov.n | count 20
// RUN: %clang --core=core -O2 -S %s -o code.s && grep ivp_addn_2x32 code.s
// RUN: not grep -wFf mnemonics code.s
// RUN: %clang --core=core code.s -o program && %sim program > actual
// RUN: clang-22 -O1 -fwrapv %s -o host && ./host | cmp - actual

// With no other lane width left, the loop stays scalar.
// RUN: printf 'avoid %%s\n' ivp_addnx16 ivp_addn_2x32 > no-add
// RUN: %clang --core=no-add -O2 -S -Rpass-missed=loop-vectorize %s -o scalar.s 2> remarks
// RUN: FileCheck %s --check-prefix=REMARK < remarks

// An intrinsic gives an avoided instruction, but not one that the core lacks.
// RUN: %clang --core=core -O2 -DINTRINSIC -S %s -o - | grep -c ivp_addnx16 | grep -x 1
// RUN: %write_core | %edit_core --remove='(ivp_addnx16|quos) .*' > lacking
// RUN: not %clang --core=lacking -DINTRINSIC -S %s 2>&1 | FileCheck %s --check-prefix=INTRINSIC
// RUN: not %clang --core=lacking -DDIVIDE -g -O2 -c %s 2>&1 | FileCheck %s --check-prefix=DIVIDE

#include <stdint.h>
#include <unistd.h>

#if defined INTRINSIC
#include <xtensa/tie/xt_ivpn.h>
// INTRINSIC: :[[#@LINE+1]]:{{.*}} IVP_ADDNX16 needs the instruction ivp_addnx16, which this core lacks
xb_vecNx16 add(xb_vecNx16 a, xb_vecNx16 b) { return IVP_ADDNX16(a, b); }
#elif defined DIVIDE
// DIVIDE: :[[#@LINE+1]]:{{.*}} this code needs the instruction quos, which lacking lacks
int divide(int a, int b) { return a / b; }
#else

__attribute__((noinline)) void add_arrays(short *restrict sums, const short *values, int count) {
  // REMARK: :[[#@LINE+1]]:{{.*}} an instruction that the core file lacks or avoids
  for (int i = 0; i < count; i++)
    sums[i] += values[i];
}

__attribute__((noinline)) void compute(int32_t a, int32_t b, volatile uint32_t *results) {
  uint32_t x = a, y = b;
  *results++ = 2 * x + y, *results++ = 4 * x + y, *results++ = 8 * x + y;
  *results++ = 2 * y - x, *results++ = 4 * y - x, *results++ = 8 * y - x;
  *results++ = -x, *results++ = b < 0 ? -y : y;
  *results++ = a < b ? a : b, *results++ = a > b ? a : b;
  *results++ = x < y ? x : y, *results++ = x > y ? x : y;
  *results++ = (int8_t)a, *results++ = a < -512 ? -512 : a > 511 ? 511 : a;
  *results++ = (int16_t)a * (int16_t)b, *results++ = (x & 0xffff) * (y & 0xffff);
  *results++ = (uint64_t)x * y >> 32, *results++ = (int64_t)a * b >> 32;
  *results++ = x ? __builtin_clz(x) : 32, *results++ = x ? __builtin_ctz(x) : 32;
}

int main(void) {
  static const int32_t inputs[] = {0, 1, -1, 511, 512, -512, -513, 0x8000, 0x12345680, INT32_MAX, INT32_MIN};
  enum { COUNT = sizeof inputs / sizeof *inputs };
  static uint32_t results[COUNT * COUNT][20];
  for (int i = 0; i < COUNT * COUNT; i++)
    compute(inputs[i / COUNT], inputs[i % COUNT], results[i]);
  return write(1, results, sizeof results) != sizeof results;
}
#endif
